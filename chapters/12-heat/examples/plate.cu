// A 12 x 12 plate with fixed edges: step until it settles, then count the hot points.
// Build and run: nvcc plate.cu -o plate && ./plate
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

// [begin kernel]
constexpr int kSize = 12;  // Including the edges.
constexpr double kTolerance = 0.001, kThreshold = 5.5;

// One thread for each interior point. Nobody writes to the edges.
__global__ void step(const double* now, double* next, int* moved) {
  const int x = threadIdx.x + 1, y = threadIdx.y + 1;
  const int i = y * kSize + x;
  const double north = now[i - kSize], south = now[i + kSize];
  const double west = now[i - 1], east = now[i + 1];
  const double mean = ((north + west) + (south + east)) / 4;
  next[i] = mean;
  if (!(fabs(mean - now[i]) < kTolerance)) atomicOr(moved, 1);
}
// [end kernel]

bool on_edge(int x, int y) {
  return x == 0 || y == 0 || x == kSize - 1 || y == kSize - 1;
}

int main() {
  double plate[kSize][kSize];
  for (int y = 0; y < kSize; ++y) {
    for (int x = 0; x < kSize; ++x) plate[y][x] = on_edge(x, y) ? std::max(x, y) : 0;
  }
  double *d_now, *d_next;
  int* d_moved;
  check(cudaMalloc(&d_now, sizeof plate));
  check(cudaMalloc(&d_next, sizeof plate));
  check(cudaMalloc(&d_moved, sizeof(int)));

  // [begin loop]
  // Both arrays need the edges.
  check(cudaMemcpy(d_now, plate, sizeof plate, cudaMemcpyHostToDevice));
  check(cudaMemcpy(d_next, plate, sizeof plate, cudaMemcpyHostToDevice));
  int steps = 0;
  for (int moved = 1; moved && steps < 10000; ++steps) {
    check(cudaMemset(d_moved, 0, sizeof moved));
    step<<<1, dim3(kSize - 2, kSize - 2)>>>(d_now, d_next, d_moved);
    check(cudaGetLastError());
    check(cudaMemcpy(&moved, d_moved, sizeof moved, cudaMemcpyDeviceToHost));
    std::swap(d_now, d_next);
  }
  check(cudaMemcpy(plate, d_now, sizeof plate, cudaMemcpyDeviceToHost));
  // [end loop]

  int interior = 0, total = 0;
  for (int y = 0; y < kSize; ++y) {
    for (int x = 0; x < kSize; ++x) {
      std::printf("%6.2f", plate[y][x]);
      total += plate[y][x] > kThreshold;
      interior += plate[y][x] > kThreshold && !on_edge(x, y);
    }
    std::printf("\n");
  }
  std::printf("settled after %d steps\n", steps);
  std::printf("above %g: %d interior points, %d with the edges\n", kThreshold, interior,
              total);
  check(cudaFree(d_now));
  check(cudaFree(d_next));
  check(cudaFree(d_moved));
  return steps == 153 && interior == 87 && total == 120 ? 0 : 1;
}
