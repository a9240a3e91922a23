/// @file
/// The task that every rung solves: the sum of the cubes of `n` integers.
#pragma once
#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>

namespace superstep::reduction {

// [begin args]
/// \~english 64 bits, as `atomicAdd` takes them. Read as signed if inputs are negative.
/// \~chinese 64 位整数，即 `atomicAdd` 接受的类型。输入含负数时按有符号数解读。
using Total = unsigned long long;

/// \~english One sum of cubes. All pointers are device pointers.
/// \~chinese 一次立方和计算。所有指针都是设备指针。
struct Args {
  const int* in;     ///< \~english The input. \~chinese 输入。
  size_t n;          ///< \~english Its length. \~chinese 输入的长度。
  Total* total;      ///< \~english The result. \~chinese 结果。
  Total* partials;   ///< \~english Scratch space. \~chinese 临时空间。
  unsigned* ticket;  ///< \~english 0 between calls. \~chinese 两次调用之间为 0。
};

using Rung = cudaError_t(Args, cudaStream_t);

__host__ __device__ inline Total cube(int x) {
  const Total wide = x;  // Widen first: 1291 cubed is too large for an int.
  return wide * wide * wide;
}
// [end args]

// [begin grid]
constexpr unsigned kThreads = 256;
constexpr unsigned kMaxBlocks = 1024;  // About as many as an H100 holds at once.
constexpr size_t kMaxPartials = size_t{kMaxBlocks} * kThreads;

/// \~english Enough blocks for one item per thread, from 1 up to `kMaxBlocks`.
/// \~chinese 每个线程处理一项所需的线程块数，最少 1 个，最多 `kMaxBlocks` 个。
inline unsigned blocks_for(size_t items) {
  return std::clamp<size_t>((items + kThreads - 1) / kThreads, 1, kMaxBlocks);
}
// [end grid]

/// \~english Adds the first `count` partial sums into `*p.total`, with one thread.
/// \~chinese 用一个线程把前 `count` 个部分和加到一起，写入 `*p.total`。
cudaError_t add_partials(Args p, size_t count, cudaStream_t stream);

}  // namespace superstep::reduction
