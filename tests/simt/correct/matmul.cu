// The tiled 256 x 256 x 256 product by which the manual measures the executor's speed.
#include "../cases.cuh"

constexpr int kSide = 256, kTile = 16;

__global__ void multiply(const float* a, const float* b, float* c) {
  __shared__ float a_tile[kTile][kTile], b_tile[kTile][kTile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * kTile + y, col = blockIdx.x * kTile + x;
  float sum = 0.0f;
  for (int start = 0; start < kSide; start += kTile) {
    a_tile[y][x] = a[row * kSide + start + x];
    b_tile[y][x] = b[(start + y) * kSide + col];
    __syncthreads();
    for (int i = 0; i < kTile; ++i) sum += a_tile[y][i] * b_tile[i][x];
    __syncthreads();
  }
  c[row * kSide + col] = sum;
}

CASE(tiled) {
  std::vector<float> a(kSide * kSide), b(a.size());
  for (float& value : a) value = std::rand() % 10;
  for (float& value : b) value = std::rand() % 10;
  float* c = zeros<float>(a.size());
  multiply<<<dim3(kSide / kTile, kSide / kTile), dim3(kTile, kTile)>>>(upload(a),
                                                                       upload(b), c);
  for (int row = 0; row < kSide; ++row) {
    const int col = row * 7 % kSide;
    float expected = 0.0f;
    for (int k = 0; k < kSide; ++k) expected += a[row * kSide + k] * b[k * kSide + col];
    EXPECT(fetch(c + row * kSide + col) == expected);
  }
}
