// How far is the plate from its steady state when no point moves by 0.001 in a step?
// Build and run: nvcc small_change.cu -o small_change && ./small_change
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

constexpr double kPi = 3.14159265358979323846, kTolerance = 0.001;

// The plate has m + 1 points on a side. Nobody writes to the edges.
__global__ void step(const double* now, double* next, int m) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x + 1;
  const int y = blockIdx.y * blockDim.y + threadIdx.y + 1;
  if (x >= m || y >= m) return;
  const int pitch = m + 1, i = y * pitch + x;
  next[i] = ((now[i - pitch] + now[i - 1]) + (now[i + pitch] + now[i + 1])) / 4;
}

double largest_difference(const std::vector<double>& a, const std::vector<double>& b) {
  double largest = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    const double difference = std::fabs(a[i] - b[i]);
    if (std::isnan(difference) || difference > largest) largest = difference;
  }
  return largest;
}

bool as_predicted(int m) {
  const int size = m + 1;
  std::vector<double> plate(size * size), before = plate, steady = plate;
  // [begin steady]
  for (int y = 0; y <= m; ++y) {
    for (int x = 0; x <= m; ++x) {
      const bool edge = x == 0 || y == 0 || x == m || y == m;
      plate[y * size + x] = edge ? std::max(x, y) : 0;
      steady[y * size + x] = x + y - static_cast<double>(x * y) / m;
    }
  }
  // [end steady]

  const size_t bytes = plate.size() * sizeof(double);
  double *d_now, *d_next;
  check(cudaMalloc(&d_now, bytes));
  check(cudaMalloc(&d_next, bytes));
  check(cudaMemcpy(d_now, plate.data(), bytes, cudaMemcpyHostToDevice));
  check(cudaMemcpy(d_next, plate.data(), bytes, cudaMemcpyHostToDevice));
  const dim3 block(8, 8), grid((m + 7) / 8, (m + 7) / 8);
  int steps = 0;
  double change = kTolerance;
  for (; change >= kTolerance && steps < 100000; ++steps) {
    step<<<grid, block>>>(d_now, d_next, m);
    check(cudaGetLastError());
    std::swap(d_now, d_next);
    before.swap(plate);
    check(cudaMemcpy(plate.data(), d_now, bytes, cudaMemcpyDeviceToHost));
    change = largest_difference(plate, before);
  }
  check(cudaFree(d_now));
  check(cudaFree(d_next));

  // [begin compare]
  const double error = largest_difference(plate, steady);
  const double rho = std::cos(kPi / m);  // What a step leaves of the slowest mode.
  const double predicted = rho / (1 - rho);
  // [end compare]
  std::printf("%2d x %-2d  %5d  %11.6f  %5.3f  %12.1f  %9.1f\n", size, size, steps,
              change, error, error / change, predicted);
  return std::fabs(error / change / predicted - 1) < 0.1;
}

int main() {
  std::printf("plate    steps  last change  error  error/change  predicted\n");
  bool right = true;
  for (const int size : {12, 24, 48}) right &= as_predicted(size - 1);
  return right ? 0 : 1;
}
