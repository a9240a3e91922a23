/// @file
/// Change from the previous rung: a block adds up in shared memory before its atomic.
#include "../ladder.hpp"
#include "support/try.hpp"

namespace superstep::reduction {
namespace {

// [begin kernel]
__global__ void divergent_tree_kernel(Args p) {
  const size_t first = size_t{blockIdx.x} * kThreads + threadIdx.x;
  const size_t stride = size_t{gridDim.x} * kThreads;
  Total sum = 0;
  for (size_t i = first; i < p.n; i += stride) sum += cube(p.in[i]);

  __shared__ Total tree[kThreads];
  const unsigned t = threadIdx.x;
  tree[t] = sum;
  for (unsigned distance = 1; distance < kThreads; distance *= 2) {
    __syncthreads();  // The level below is complete before anyone reads it.
    if (t % (2 * distance) == 0) tree[t] += tree[t + distance];
  }
  if (t == 0) atomicAdd(p.total, tree[0]);
}
// [end kernel]

}  // namespace

/// \~english Pairs neighbours in a shared-memory tree, leaving one atomic per block.
/// \~chinese 在共享内存中把相邻元素两两相加，每个线程块只做一次原子操作。
cudaError_t divergent_tree(Args p, cudaStream_t stream) {
  // [begin launch]
  SUPERSTEP_TRY(cudaMemsetAsync(p.total, 0, sizeof(Total), stream));
  divergent_tree_kernel<<<blocks_for(p.n), kThreads, 0, stream>>>(p);
  return cudaGetLastError();
  // [end launch]
}

}  // namespace superstep::reduction
