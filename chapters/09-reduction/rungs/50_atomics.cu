/// @file
/// Change from the previous rung: each thread adds straight into the total.
#include "../ladder.hpp"
#include "support/try.hpp"

namespace superstep::reduction {
namespace {

// [begin kernel]
__global__ void atomics_kernel(Args p) {
  const size_t first = size_t{blockIdx.x} * kThreads + threadIdx.x;
  const size_t stride = size_t{gridDim.x} * kThreads;
  Total sum = 0;
  for (size_t i = first; i < p.n; i += stride) sum += cube(p.in[i]);
  atomicAdd(p.total, sum);
}
// [end kernel]

}  // namespace

/// \~english Zeroes the total, then lets every thread add to it atomically.
/// \~chinese 先把总和清零，再让每个线程用原子操作累加上去。
cudaError_t atomics(Args p, cudaStream_t stream) {
  // [begin launch]
  SUPERSTEP_TRY(cudaMemsetAsync(p.total, 0, sizeof(Total), stream));
  atomics_kernel<<<blocks_for(p.n), kThreads, 0, stream>>>(p);
  return cudaGetLastError();
  // [end launch]
}

}  // namespace superstep::reduction
