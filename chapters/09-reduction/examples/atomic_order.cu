// The same floats summed five times by atomics, and five times in a fixed order.
// Build and run: nvcc atomic_order.cu -o atomic_order && ./atomic_order
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

// [begin kernel]
__global__ void sum_both_ways(const float* in, size_t n, float* total,
                              float* partials) {
  const size_t first = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  float sum = 0;
  for (size_t i = first; i < n; i += size_t{gridDim.x} * blockDim.x) sum += in[i];
  atomicAdd(total, sum);  // In whatever order the threads arrive.
  partials[first] = sum;  // For the host, which adds them in index order.
}
// [end kernel]

int main() {
  const size_t n = 1 << 18, blocks = 256, threads = 256;
  std::mt19937 generator(1);
  std::vector<float> values(n), partials(blocks * threads);
  double exact = 0;
  for (float& value : values) exact += value = generator() % 10000 / 1000.0f;

  float *d_values, *d_total, *d_partials;
  check(cudaMalloc(&d_values, n * sizeof(float)));
  check(cudaMalloc(&d_total, sizeof(float)));
  check(cudaMalloc(&d_partials, partials.size() * sizeof(float)));
  check(cudaMemcpy(d_values, values.data(), n * sizeof(float), cudaMemcpyHostToDevice));

  bool all_close = true;
  std::printf("%3s %14s %14s\n", "run", "atomics", "fixed order");
  for (int run = 1; run <= 5; ++run) {
    float by_atomics = 0, in_order = 0;
    check(cudaMemset(d_total, 0, sizeof(float)));
    sum_both_ways<<<blocks, threads>>>(d_values, n, d_total, d_partials);
    check(cudaGetLastError());
    check(cudaMemcpy(&by_atomics, d_total, sizeof(float), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(partials.data(), d_partials, partials.size() * sizeof(float),
                     cudaMemcpyDeviceToHost));
    for (float partial : partials) in_order += partial;
    std::printf("%3d %14.3f %14.3f\n", run, by_atomics, in_order);
    for (float sum : {by_atomics, in_order}) {
      all_close = all_close && std::fabs(sum - exact) < 1e-4 * exact;
    }
  }
  std::printf("in double: %.3f\n", exact);
  check(cudaFree(d_values));
  check(cudaFree(d_total));
  check(cudaFree(d_partials));
  return all_close ? 0 : 1;
}
