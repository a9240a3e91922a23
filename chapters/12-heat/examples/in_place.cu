// Wrong on purpose: a step that reads and writes the same array.
// Build and run: nvcc in_place.cu -o in_place && ./in_place
// [fault race]
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

constexpr int kSize = 514, kSteps = 100;
using Plate = std::vector<double>;

__global__ void step(const double* now, double* next) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x + 1;
  const int y = blockIdx.y * blockDim.y + threadIdx.y + 1;
  const int i = y * kSize + x;
  next[i] = ((now[i - kSize] + now[i - 1]) + (now[i + kSize] + now[i + 1])) / 4;
}

Plate run(Plate plate, bool in_place) {
  const size_t bytes = plate.size() * sizeof(double);
  double *d_first, *d_second;
  check(cudaMalloc(&d_first, bytes));
  check(cudaMalloc(&d_second, bytes));
  check(cudaMemcpy(d_first, plate.data(), bytes, cudaMemcpyHostToDevice));
  check(cudaMemcpy(d_second, plate.data(), bytes, cudaMemcpyHostToDevice));
  static_assert((kSize - 2) % 32 == 0, "the blocks cover the interior exactly");
  const dim3 block(32, 8), grid((kSize - 2) / 32, (kSize - 2) / 8);
  // [begin loop]
  double *now = d_first, *next = in_place ? d_first : d_second;
  for (int done = 0; done < kSteps; ++done) {
    step<<<grid, block>>>(now, next);
    check(cudaGetLastError());
    std::swap(now, next);
  }
  // [end loop]
  check(cudaMemcpy(plate.data(), now, bytes, cudaMemcpyDeviceToHost));
  check(cudaFree(d_first));
  check(cudaFree(d_second));
  return plate;
}

// Runs the same steps three times, and says whether the results are all alike.
bool repeats(const Plate& start, bool in_place) {
  std::printf("%s\n", in_place ? "one array" : "two arrays");
  Plate first;
  bool alike = true;
  for (int attempt = 1; attempt <= 3; ++attempt) {
    const Plate plate = run(start, in_place);
    if (attempt == 1) first = plate;
    double sum = 0;
    int unlike = 0;
    for (size_t i = 0; i < plate.size(); ++i) {
      sum += plate[i];
      unlike += plate[i] != first[i];
    }
    std::printf("  run %d: mean %.6f, %d points differ from run 1\n", attempt,
                sum / plate.size(), unlike);
    alike &= unlike == 0;
  }
  return alike;
}

int main() {
  Plate start(kSize * kSize);
  for (int y = 0; y < kSize; ++y) {
    for (int x = 0; x < kSize; ++x) {
      const bool edge = x == 0 || y == 0 || x == kSize - 1 || y == kSize - 1;
      start[y * kSize + x] = edge ? std::max(x, y) : 0;
    }
  }
  std::printf("%d steps on a %d x %d plate\n", kSteps, kSize, kSize);
  repeats(start, true);
  return repeats(start, false) ? 0 : 1;
}
