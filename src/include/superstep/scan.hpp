/// @file
/// \~english Prefix sums of device arrays. \~chinese 设备数组的前缀和。
#pragma once
#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace superstep {

/// \~english
/// Queues prefix sums on one stream. Each reads and writes every element once.
///
/// `T` is `float`, `int32_t` or `uint32_t`. Pointers are device pointers, aligned to
/// their element; 16-byte alignment is faster. `out` may equal `in`. A call returns at
/// once and the result arrives in stream order. It finishes in whatever order the GPU
/// starts its blocks, and however few of them fit at a time.
///
/// A `Scanner` owns about 1 KiB of device memory per million elements of `max_length`
/// and is tied to its stream, so concurrent streams each take their own. Use it from
/// one thread at a time. Calls can be captured in a CUDA graph; replay it on the same
/// stream, while the `Scanner` lives.
///
/// Integer sums wrap modulo 2^32. A `float` sum depends only on its terms and their
/// order. Its bits are the same from run to run, at any address and whatever follows
/// in the array, for one version of this library. Its error is below 2^-18 of the sum
/// of the terms' magnitudes, barring overflow. It need not equal a serial loop's or the
/// other method's, and the sums of positive terms may decrease by a rounding error.
///
/// A null or misaligned pointer, arrays that overlap in part, or a length above
/// `max_length`, gives `cudaErrorInvalidValue`. Length 0 does nothing.
///
/// \~chinese
/// 在一个流上排队计算前缀和，每个元素只读一次、写一次。
///
/// `T` 可以是 `float`、`int32_t` 或 `uint32_t`。指针均为设备指针，按元素大小对齐即可，
/// 按 16 字节对齐则更快。`out` 可以等于 `in`。调用立即返回，结果按流的顺序写出。
/// 无论 GPU 按什么顺序启动线程块、同时容纳的线程块有多少，调用都能完成。
///
/// `max_length` 每增加一百万，`Scanner` 约多占 1 KiB 设备内存。它与自己的流绑定，
/// 因此并发的流要各用一个。它同一时刻只能由一个线程使用。调用可以捕获进 CUDA 图；
/// 请在同一个流上、在 `Scanner` 销毁之前重放该图。
///
/// 整数之和按模 2^32 回绕。`float` 之和只取决于参与求和的各项及其顺序：
/// 只要库的版本相同，无论运行多少次、数组在什么地址、后面还有什么元素，结果都逐位一致。
/// 只要不溢出，误差就小于各项绝对值之和的 2^-18。它不一定等于串行循环的结果，
/// 也不一定等于另一个方法的结果；各项全为正时，前缀和也可能因舍入而略有下降。
///
/// 指针为空或未对齐、两个数组部分重叠、长度超过 `max_length` 时，
/// 返回 `cudaErrorInvalidValue`。长度为 0 时什么也不做。
class Scanner {
 public:
  /// \~english Allocates for lengths up to `max_length` (2^40 at most) on the current
  /// device, outside any graph capture. If that fails, `status()` and every call return
  /// the error.
  /// \~chinese 在当前设备上为不超过 `max_length`（最大 2^40）的长度分配内存，
  /// 不能在捕获图的过程中构造。如果失败，`status()` 和之后的每次调用都返回该错误。
  explicit Scanner(std::size_t max_length, cudaStream_t stream = nullptr);
  /// \~english Waits for queued work, then frees the memory.
  /// \~chinese 等待已排队的工作完成，然后释放内存。
  ~Scanner();
  /// \~english Takes over the memory and the stream. \~chinese 接管内存和流。
  Scanner(Scanner&&) noexcept;
  /// \~english Takes over the memory and the stream. \~chinese 接管内存和流。
  Scanner& operator=(Scanner&&) noexcept;

  /// \~english Why this object cannot be used from here, or `cudaSuccess`. Its set-up
  /// may have failed, it may have been moved from, or another device may be current.
  /// \~chinese 返回此对象当前不可用的原因，如构造失败、已被移动或当前设备已经改变；
  /// 可用时返回 `cudaSuccess`。
  cudaError_t status() const;

  /// \~english Writes the sum of `in[0..i]` to `out[i]`, for each `i` below `n`.
  /// \~chinese 对小于 `n` 的每个 `i`，把 `in[0..i]` 的和写入 `out[i]`。
  template <class T>
  cudaError_t inclusive_sum(const T* in, std::size_t n, T* out);

  /// \~english Writes the sum of `in[0..i)` to `out[i]`, so `out[0]` is 0.
  /// \~chinese 把 `in[0..i)` 的和写入 `out[i]`，因此 `out[0]` 为 0。
  template <class T>
  cudaError_t exclusive_sum(const T* in, std::size_t n, T* out);

 private:
  struct State;
  template <class T>
  cudaError_t sum(const T* in, std::size_t n, T* out, bool exclusive);

  std::unique_ptr<State> state_;
};

}  // namespace superstep
