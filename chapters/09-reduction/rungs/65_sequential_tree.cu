/// @file
/// Change from the previous rung: the tree's active threads stay side by side.
#include "../ladder.hpp"
#include "support/try.hpp"

namespace superstep::reduction {
namespace {

// [begin kernel]
__global__ void sequential_tree_kernel(Args p) {
  const size_t first = size_t{blockIdx.x} * kThreads + threadIdx.x;
  const size_t stride = size_t{gridDim.x} * kThreads;
  Total sum = 0;
  for (size_t i = first; i < p.n; i += stride) sum += cube(p.in[i]);

  __shared__ Total tree[kThreads];
  const unsigned t = threadIdx.x;
  tree[t] = sum;
  for (unsigned distance = kThreads / 2; distance > 0; distance /= 2) {
    __syncthreads();  // The level below is complete before anyone reads it.
    if (t < distance) tree[t] += tree[t + distance];
  }
  if (t == 0) atomicAdd(p.total, tree[0]);
}
// [end kernel]

}  // namespace

/// \~english Folds the upper half onto the lower, so that active lanes stay adjacent.
/// \~chinese 把后一半加到前一半上，使参与计算的通道彼此相邻。
cudaError_t sequential_tree(Args p, cudaStream_t stream) {
  // [begin launch]
  SUPERSTEP_TRY(cudaMemsetAsync(p.total, 0, sizeof(Total), stream));
  sequential_tree_kernel<<<blocks_for(p.n), kThreads, 0, stream>>>(p);
  return cudaGetLastError();
  // [end launch]
}

}  // namespace superstep::reduction
