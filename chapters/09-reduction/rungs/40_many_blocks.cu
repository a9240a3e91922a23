/// @file
/// Change from the previous rung: many blocks, so that every SM has work.
#include "../ladder.hpp"
#include "support/try.hpp"

namespace superstep::reduction {
namespace {

// [begin kernel]
__global__ void many_blocks_kernel(Args p) {
  const size_t first = size_t{blockIdx.x} * kThreads + threadIdx.x;
  const size_t stride = size_t{gridDim.x} * kThreads;
  Total sum = 0;
  for (size_t i = first; i < p.n; i += stride) sum += cube(p.in[i]);
  p.partials[first] = sum;
}
// [end kernel]

}  // namespace

/// \~english Runs a grid-stride loop on many blocks, then adds every thread's partial sum.
/// \~chinese 用多个线程块执行网格跨步循环，再把每个线程的部分和相加。
cudaError_t many_blocks(Args p, cudaStream_t stream) {
  // [begin launch]
  const unsigned blocks = blocks_for(p.n);
  many_blocks_kernel<<<blocks, kThreads, 0, stream>>>(p);
  SUPERSTEP_TRY(cudaGetLastError());
  return add_partials(p, size_t{blocks} * kThreads, stream);
  // [end launch]
}

}  // namespace superstep::reduction
