// Checks the scheme against a solution of the heat equation that is known exactly.
// Build and run: nvcc sine_mode.cu -o sine_mode && ./sine_mode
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

// The plate has m + 1 points on a side. Nobody writes to the edges.
__global__ void step(const double* now, double* next, int m) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x + 1;
  const int y = blockIdx.y * blockDim.y + threadIdx.y + 1;
  if (x >= m || y >= m) return;
  const int pitch = m + 1, i = y * pitch + x;
  next[i] = ((now[i - pitch] + now[i - 1]) + (now[i + pitch] + now[i + 1])) / 4;
}

// [begin exact]
constexpr double kPi = 3.14159265358979323846, kEndTime = 1.0 / 64;

// On the unit square, with alpha = 1. It varies faster in y than in x, so that weight
// moved from one axis to the other changes how fast it fades.
double exact(double x, double y, double t) {
  return std::sin(kPi * x) * std::sin(2 * kPi * y) * std::exp(-5 * kPi * kPi * t);
}

// One step lasts h * h / 4, where the mesh width h is 1 / m.
int steps_for(int m) { return static_cast<int>(kEndTime * 4 * m * m); }
// [end exact]

double largest_error(int m) {
  const int size = m + 1;
  const double h = 1.0 / m;
  std::vector<double> plate(size * size);
  for (int i = 0; i < size * size; ++i) {
    const int x = i % size, y = i / size;
    plate[i] = exact(x * h, y * h, 0);
  }

  const size_t bytes = plate.size() * sizeof(double);
  double *d_now, *d_next;
  check(cudaMalloc(&d_now, bytes));
  check(cudaMalloc(&d_next, bytes));
  check(cudaMemcpy(d_now, plate.data(), bytes, cudaMemcpyHostToDevice));
  check(cudaMemcpy(d_next, plate.data(), bytes, cudaMemcpyHostToDevice));
  const dim3 block(8, 8), grid((m + 7) / 8, (m + 7) / 8);
  for (int done = 0; done < steps_for(m); ++done) {
    step<<<grid, block>>>(d_now, d_next, m);
    check(cudaGetLastError());
    std::swap(d_now, d_next);
  }
  check(cudaMemcpy(plate.data(), d_now, bytes, cudaMemcpyDeviceToHost));
  check(cudaFree(d_now));
  check(cudaFree(d_next));

  double largest = 0;
  for (int i = 0; i < size * size; ++i) {
    const int x = i % size, y = i / size;
    const double error = std::fabs(plate[i] - exact(x * h, y * h, kEndTime));
    if (std::isnan(error) || error > largest) largest = error;
  }
  return largest;
}

int main() {
  std::printf("mesh width  steps  largest error  fell by\n");
  // [begin check]
  bool second_order = true;
  double previous = 0;
  for (int m = 8; m <= 64; m *= 2) {
    const double error = largest_error(m);
    std::printf("      1/%-2d  %5d  %13.3e", m, steps_for(m), error);
    if (previous != 0) {
      std::printf("  %7.2f", previous / error);
      second_order &= std::fabs(previous / error - 4) < 0.25;
    }
    std::printf("\n");
    previous = error;
  }
  // [end check]
  return second_order ? 0 : 1;
}
