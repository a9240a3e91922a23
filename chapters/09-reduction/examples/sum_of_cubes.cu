// The sum of the cubes of 1,048,576 random digits, by one GPU thread.
// Build and run: nvcc sum_of_cubes.cu -o sum_of_cubes && ./sum_of_cubes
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
__global__ void sum_of_cubes(const int* in, size_t n, long long* total) {
  long long sum = 0;
  for (size_t i = 0; i < n; ++i) sum += in[i] * in[i] * in[i];
  *total = sum;
}
// [end kernel]

// [begin main]
int main() {
  const size_t n = 1048576;
  std::mt19937 generator(1);  // Unlike rand(), the same sequence on every system.
  std::vector<int> digits(n);
  for (int& digit : digits) digit = generator() % 10;

  int* d_digits;
  long long* d_total;
  check(cudaMalloc(&d_digits, n * sizeof(int)));
  check(cudaMalloc(&d_total, sizeof(long long)));
  check(cudaMemcpy(d_digits, digits.data(), n * sizeof(int), cudaMemcpyHostToDevice));

  sum_of_cubes<<<1, 1>>>(d_digits, n, d_total);
  check(cudaGetLastError());

  long long gpu = 0, cpu = 0;
  check(cudaMemcpy(&gpu, d_total, sizeof gpu, cudaMemcpyDeviceToHost));
  check(cudaFree(d_digits));
  check(cudaFree(d_total));

  for (int digit : digits) cpu += digit * digit * digit;
  std::printf("GPU: %lld\nCPU: %lld\n", gpu, cpu);
  return gpu == cpu ? 0 : 1;
}
// [end main]
