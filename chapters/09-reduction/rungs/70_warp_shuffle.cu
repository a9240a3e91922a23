/// @file
/// Change from the previous rung: the tree moves from shared memory into registers.
#include "../ladder.hpp"
#include "support/try.hpp"

namespace superstep::reduction {
namespace {

// [begin kernel]
// Lane 0 gets the warp's sum. All 32 lanes must call it.
__device__ Total warp_sum(Total value) {
  for (int distance = 16; distance > 0; distance /= 2) {
    value += __shfl_down_sync(0xffffffff, value, distance);
  }
  return value;
}

__global__ void warp_shuffle_kernel(Args p) {
  const size_t first = size_t{blockIdx.x} * kThreads + threadIdx.x;
  const size_t stride = size_t{gridDim.x} * kThreads;
  Total sum = 0;
  for (size_t i = first; i < p.n; i += stride) sum += cube(p.in[i]);

  __shared__ Total of_warp[kThreads / 32];
  const unsigned t = threadIdx.x;
  sum = warp_sum(sum);
  if (t % 32 == 0) of_warp[t / 32] = sum;
  __syncthreads();  // Every warp has written before the first warp reads.
  if (t < 32) sum = warp_sum(t < kThreads / 32 ? of_warp[t] : 0);
  if (t == 0) atomicAdd(p.total, sum);
}
// [end kernel]

}  // namespace

/// \~english Adds within each warp by shuffles, leaving one barrier per block.
/// \~chinese 在线程束内部用洗牌指令求和，每个线程块只剩一次屏障。
cudaError_t warp_shuffle(Args p, cudaStream_t stream) {
  // [begin launch]
  SUPERSTEP_TRY(cudaMemsetAsync(p.total, 0, sizeof(Total), stream));
  warp_shuffle_kernel<<<blocks_for(p.n), kThreads, 0, stream>>>(p);
  return cudaGetLastError();
  // [end launch]
}

}  // namespace superstep::reduction
