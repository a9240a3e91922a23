// Adds one float to itself 2^25 times. The longer the chain, the larger the error.
// Build and run: nvcc rounding.cu -o rounding && ./rounding
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

// [begin kernel]
// Each thread keeps one running sum: a chain of `length` roundings.
__global__ void add_chain(float term, unsigned length, float* partials) {
  float sum = 0;
  for (unsigned i = 0; i < length; ++i) sum += term;
  partials[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
// [end kernel]

// Adds the chains in double, so that all of the error comes from inside them.
double sum_in_chains(float term, unsigned n, unsigned length) {
  const unsigned chains = n / length, threads = chains < 256 ? chains : 256;
  std::vector<float> partials(chains);
  float* d_partials;
  check(cudaMalloc(&d_partials, chains * sizeof(float)));
  add_chain<<<chains / threads, threads>>>(term, length, d_partials);
  check(cudaGetLastError());
  check(cudaMemcpy(partials.data(), d_partials, chains * sizeof(float),
                   cudaMemcpyDeviceToHost));
  check(cudaFree(d_partials));
  double sum = 0;
  for (float partial : partials) sum += partial;
  return sum;
}

int main() {
  const unsigned n = 1u << 25;
  bool within_bound = true;
  std::printf("%5s %10s %12s %12s %10s\n", "term", "chain", "sum", "exact", "error");
  for (float term : {1.0f, 0.1f}) {
    for (unsigned length : {n, 1u << 17, 1u << 10, 1u << 5}) {
      const double exact = double{term} * n, sum = sum_in_chains(term, n, length);
      const double error = std::fabs(sum - exact) / exact;
      std::printf("%5g %10u %12.1f %12.1f %10.1e\n", term, length, sum, exact, error);
      // Each addition errs by at most 2^-24 of its result.
      within_bound = within_bound && error <= length * std::ldexp(1.0, -24);
    }
  }
  return within_bound ? 0 : 1;
}
