// Global-memory access patterns. Prints one label per launch, in launch order.
#include <cstdio>

struct Plain4 {
  float a, b, c, d;
};
struct alignas(16) Aligned8 {
  float v[8];
};

__device__ int global_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <class T>
__global__ void gather(const T* from, T* to, int stride, int offset) {
  const int i = global_index();
  to[i] = from[i * stride + offset];
}

__global__ void flip_direct(const float* from, float* to, int side) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  to[col * side + row] = from[row * side + col];
}

template <int kPitch>
__global__ void flip_staged(const float* from, float* to, int side) {
  __shared__ float stage[32 * kPitch];
  const int x = threadIdx.x, y = threadIdx.y;
  const int left = blockIdx.x * 32, top = blockIdx.y * 32;
  stage[y * kPitch + x] = from[(top + y) * side + left + x];
  __syncthreads();
  to[(left + y) * side + top + x] = stage[x * kPitch + y];
}

__global__ void bounded(const float* from, float* to, int n) {
  const int i = global_index();
  if (i < n) to[i] = from[i];
}

__global__ void odd_and_even(const float* from, int* odd, double* even) {
  const int i = global_index();
  if (i % 2) {
    odd[i] = 1;
  } else {
    even[i] = 2.0;
  }
  odd[4096 + i] = static_cast<int>(from[i]);
}

__global__ void take_turns(float* to, int turns) {
  const int lane = threadIdx.x;
#pragma unroll 1
  for (int turn = 0; turn < turns; ++turn) {
    if (lane % turns == turn) to[turn * 32 + lane] = 1.0f;
  }
}

__global__ void uneven_trips(const float* from, float* to) {
  const int lane = threadIdx.x;
  float sum = 0.0f;
#pragma unroll 1
  for (int trip = 0; trip <= lane / 4; ++trip) sum += from[trip * 32 + lane];
  to[lane] = sum;
}

__global__ void skip_some(float* to, int trips) {
  const int lane = threadIdx.x;
  int trip = 0;
#pragma unroll 1
  while (trip < trips) {
    ++trip;
    if ((lane + trip) % 3 == 0) continue;
    to[trip * 32 + lane] = 1.0f;
  }
}

__device__ __noinline__ void mark_if(bool wanted, float* place) {
  if (wanted) *place = 1.0f;
}

__global__ void divergent_call(float* to) {
  const int lane = threadIdx.x;
  if (lane < 20) mark_if(lane % 2 == 0, to + lane);
  to[64 + lane] = 2.0f;
}

template <class T>
void copy_case(const char* label, void* from, void* to, int stride, int offset) {
  std::puts(label);
  gather<<<16, 256>>>(static_cast<T*>(from), static_cast<T*>(to), stride, offset);
}

int main() {
  float *from, *to;
  cudaMalloc(&from, 1 << 20);
  cudaMalloc(&to, 1 << 20);
  cudaMemset(from, 0, 1 << 20);

  copy_case<float>("contiguous", from, to, 1, 0);
  copy_case<float>("offset by one", from, to, 1, 1);
  copy_case<float>("stride 4", from, to, 4, 0);
  copy_case<float>("stride 32", from, to, 32, 0);
  copy_case<float>("broadcast", from, to, 0, 0);
  copy_case<char>("char", from, to, 1, 0);
  copy_case<short>("short stride 3", from, to, 3, 0);
  copy_case<double>("double", from, to, 1, 0);
  copy_case<double>("double broadcast", from, to, 0, 0);
  copy_case<float2>("float2 offset by one", from, to, 1, 1);
  copy_case<float4>("float4", from, to, 1, 0);
  copy_case<float4>("float4 offset by one", from, to, 1, 1);
  copy_case<float4>("float4 broadcast", from, to, 0, 0);
  copy_case<float3>("float3", from, to, 1, 0);
  copy_case<uchar3>("uchar3", from, to, 1, 0);
  copy_case<uchar4>("uchar4", from, to, 1, 0);
  copy_case<Plain4>("plain struct", from, to, 1, 0);
  copy_case<Plain4>("plain struct at 4 bytes", from + 1, to, 1, 0);
  copy_case<Aligned8>("aligned 32-byte struct", from, to, 1, 0);

  const dim3 tiles(4, 4), tile(32, 32);
  std::puts("transpose direct");
  flip_direct<<<tiles, tile>>>(from, to, 128);
  std::puts("transpose staged");
  flip_staged<32><<<tiles, tile>>>(from, to, 128);
  std::puts("transpose padded");
  flip_staged<33><<<tiles, tile>>>(from, to, 128);
  std::puts("transpose in 8x8 blocks");
  flip_direct<<<dim3(16, 16), dim3(8, 8)>>>(from, to, 128);

  std::puts("partial last warp");
  bounded<<<4, 256>>>(from, to, 900);
  std::puts("blocks of 50");
  bounded<<<4, 50>>>(from, to, 200);
  std::puts("if and else");
  odd_and_even<<<2, 64>>>(from, reinterpret_cast<int*>(to),
                          reinterpret_cast<double*>(to + 8192));
  std::puts("lanes take turns");
  take_turns<<<1, 32>>>(to, 4);
  std::puts("uneven trip counts");
  uneven_trips<<<1, 32>>>(from, to);
  std::puts("continue");
  skip_some<<<1, 32>>>(to, 6);
  std::puts("divergent call");
  divergent_call<<<1, 32>>>(to);
  return cudaDeviceSynchronize() != cudaSuccess;
}
