// The same sum of cubes in 32 and in 64 bits, as the input grows.
// Build and run: nvcc overflow.cu -o overflow && ./overflow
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
struct Totals {
  unsigned narrow;  // Wraps modulo 2^32. Overflowing an int would be undefined.
  unsigned long long wide;
};

__global__ void sum_both_ways(const int* in, size_t n, Totals* totals) {
  const size_t first = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  Totals mine = {0, 0};
  for (size_t i = first; i < n; i += size_t{gridDim.x} * blockDim.x) {
    const int digit = in[i];
    mine.narrow += digit * digit * digit;
    mine.wide += digit * digit * digit;
  }
  atomicAdd(&totals->narrow, mine.narrow);
  atomicAdd(&totals->wide, mine.wide);
}
// [end kernel]

int main() {
  const size_t most = 11000000;
  std::mt19937 generator(1);
  std::vector<int> digits(most);
  for (int& digit : digits) digit = generator() % 10;

  int* d_digits;
  Totals* d_totals;
  check(cudaMalloc(&d_digits, most * sizeof(int)));
  check(cudaMalloc(&d_totals, sizeof(Totals)));
  check(
      cudaMemcpy(d_digits, digits.data(), most * sizeof(int), cudaMemcpyHostToDevice));

  bool wide_is_right = true;
  std::printf("%10s %14s %14s\n", "digits", "as an int", "in 64 bits");
  for (size_t n : {size_t{1048576}, size_t{10000000}, most}) {
    Totals totals;
    check(cudaMemset(d_totals, 0, sizeof totals));
    sum_both_ways<<<64, 256>>>(d_digits, n, d_totals);
    check(cudaGetLastError());
    check(cudaMemcpy(&totals, d_totals, sizeof totals, cudaMemcpyDeviceToHost));
    std::printf("%10zu %14d %14llu\n", n, static_cast<int>(totals.narrow), totals.wide);

    unsigned long long cpu = 0;
    for (size_t i = 0; i < n; ++i) cpu += digits[i] * digits[i] * digits[i];
    wide_is_right = wide_is_right && totals.wide == cpu;
  }
  check(cudaFree(d_digits));
  check(cudaFree(d_totals));
  return wide_is_right ? 0 : 1;
}
