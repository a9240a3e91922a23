/// @file
/// Combines one value per thread across a block, in a fixed order.
#pragma once
#include <cuda_runtime.h>

namespace superstep {

struct Plus {
  template <class T>
  __device__ T operator()(T a, T b) const {
    return a + b;
  }
};

// [begin block_reduce]
/// \~english Combines the first `kLanes` lanes into lane 0. All 32 lanes must call it.
/// \~chinese 把前 `kLanes` 个通道的值归约到 0 号通道。32 个通道都必须调用。
template <int kLanes, class T, class Combine>
__device__ T warp_reduce(T value, Combine combine) {
  for (int distance = kLanes / 2; distance > 0; distance /= 2) {
    value = combine(value, __shfl_down_sync(0xffffffff, value, distance));
  }
  return value;
}

/// \~english Combines a block's values into thread 0. Put a barrier between two calls.
/// \~chinese 把整个线程块的值归约到 0 号线程。两次调用之间必须有屏障。
template <int kThreads, class T, class Combine = Plus>
__device__ T block_reduce(T value, Combine combine = {}) {
  static_assert(kThreads >= 32 && (kThreads & (kThreads - 1)) == 0,
                "the block size must be a power of two, from 32 up");
  constexpr int kWarps = kThreads / 32;
  __shared__ T of_warp[kWarps];
  value = warp_reduce<32>(value, combine);
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
  __syncthreads();  // Every warp has written before the first warp reads.
  if (threadIdx.x >= 32) return value;
  return warp_reduce<kWarps>(of_warp[threadIdx.x % kWarps], combine);
}
// [end block_reduce]

}  // namespace superstep
