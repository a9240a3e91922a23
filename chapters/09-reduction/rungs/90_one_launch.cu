/// @file
/// Change from the previous rung: the last block to finish adds the partial sums.
#include "../ladder.hpp"
#include "../split.cuh"
#include "support/block_reduce.cuh"

namespace superstep::reduction {
namespace {

// [begin kernel]
__global__ void one_launch_kernel(Args p) {
  const size_t first = size_t{blockIdx.x} * kThreads + threadIdx.x;
  const size_t stride = size_t{gridDim.x} * kThreads;
  const Split split = split_at_16_bytes(p.in, p.n);
  const int4* packs = reinterpret_cast<const int4*>(p.in + split.head);
  Total sum = 0;
  for (size_t i = first; i < split.packs; i += stride) {
    const int4 v = packs[i];
    sum += cube(v.x) + cube(v.y) + cube(v.z) + cube(v.w);
  }
  if (first < split.head) sum += cube(p.in[first]);
  if (split.tail + first < p.n) sum += cube(p.in[split.tail + first]);

  sum = block_reduce<kThreads>(sum);
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    p.partials[blockIdx.x] = sum;
    __threadfence();  // The partial sum is visible before the ticket is.
    // The last ticket also wraps the counter to 0, ready for the next call.
    is_last = atomicInc(p.ticket, gridDim.x - 1) == gridDim.x - 1;
    __threadfence();  // The reads below come after the tickets we have seen.
  }
  __syncthreads();  // The whole block learns the answer.
  if (!is_last) return;

  sum = 0;
  for (unsigned b = threadIdx.x; b < gridDim.x; b += kThreads) sum += p.partials[b];
  sum = block_reduce<kThreads>(sum);
  if (threadIdx.x == 0) *p.total = sum;
}
// [end kernel]

}  // namespace

/// \~english Sums in one launch and in a fixed order, with nothing to zero first.
/// \~chinese 一次启动完成求和，加法顺序固定，也无须预先清零。
cudaError_t one_launch(Args p, cudaStream_t stream) {
  // [begin launch]
  one_launch_kernel<<<blocks_for(p.n / 4), kThreads, 0, stream>>>(p);
  return cudaGetLastError();
  // [end launch]
}

}  // namespace superstep::reduction
