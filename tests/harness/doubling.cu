#include <cmath>

#include "doubling.hpp"

namespace superstep {
namespace {

__global__ void twice_kernel(const float* in, float* out, size_t n, Flaw flaw) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const bool last = i == n - 1;
  if (i >= n || flaw == Flaw::kWritesNothing) return;
  if (last && flaw == Flaw::kDropsTheLast) return;
  float value = 2 * in[i];
  if (flaw == Flaw::kWritesNan) value = NAN;
  if (flaw == Flaw::kWritesItsIndex) value = i;
  if (flaw == Flaw::kAddsToTheOutput) value += out[i];
  if (last && flaw == Flaw::kReadsPastTheEnd) value += in[n];
  if (last && flaw == Flaw::kWritesPastTheEnd) out[n] = 0;
  if (last && flaw == Flaw::kWritesBeforeTheStart) out[-1] = 0;
  out[i] = value;
}

}  // namespace

cudaError_t twice(const float* in, float* out, size_t n, Flaw flaw,
                  cudaStream_t stream) {
  const unsigned threads = flaw == Flaw::kTooManyThreads ? 1025 : 128;
  twice_kernel<<<n / threads + 1, threads, 0, stream>>>(in, out, n, flaw);
  return cudaGetLastError();
}

}  // namespace superstep
