/// @file
/// \~english Copies between host and device. \~chinese 主机与设备之间的复制。
#pragma once
#include <cuda_runtime.h>

#include <cstddef>
#include <memory>
#include <type_traits>

namespace superstep {

/// \~english
/// Copies ordinary host memory to and from the device, through pinned slots that
/// several host threads fill or empty.
///
/// A call blocks. It touches neither array until the earlier work in its stream has
/// finished, host functions included. When it returns, the data has arrived and both
/// arrays are free for any use, in any stream. It creates no streams of its own.
///
/// Either pointer may be to any kind of memory. Only copies between pageable and device
/// memory are staged, and only at some sizes: up to 64 KiB, and from 2 MiB up or 8 MiB
/// down if there is more than one thread. `cudaMemcpyAsync` does the rest, under the
/// same contract.
///
/// A `Copier` owns up to 15 threads, which sleep between calls, and 8 MiB of pinned
/// memory for each and for the caller: 128 MiB at most. Make one and keep it. It serves
/// one call at a time. While its stream is being captured in a graph, a call gives
/// `cudaErrorStreamCaptureUnsupported` and leaves the capture intact.
///
/// A null pointer, arrays that overlap, or more than 2^48 bytes give
/// `cudaErrorInvalidValue`; length 0 does nothing. Each array must lie within one
/// allocation, which a staged copy does not always detect. After an error in any thread
/// the call returns that error, nothing is left running, and `out` may be partly
/// written.
///
/// \~chinese
/// 在普通主机内存与设备之间复制数据：多个主机线程同时工作，经锁页的槽中转。
///
/// 调用是阻塞的。流中已有的工作（包括主机函数）完成之前，它不会访问两个数组；
/// 返回时数据已经到达，两个数组都可以在任何流中随意使用。它不另外创建流。
///
/// 两个指针都可以指向任何一种内存。只有可分页内存与设备内存之间的复制才会中转，
/// 而且只限于这些大小：不超过 64 KiB，或者线程不止一个，且上传不小于 2 MiB、
/// 下载不小于 8 MiB。
/// 其余交给 `cudaMemcpyAsync`，约定不变。
///
/// 每个 `Copier` 至多拥有 15 个线程，它们在两次调用之间休眠；每个线程连同调用者各占
/// 8 MiB 锁页内存，合计至多 128 MiB。请创建一次，反复使用。它同一时刻只能处理一次调用。
/// 它的流正被捕获进 CUDA 图时，调用返回 `cudaErrorStreamCaptureUnsupported`，
/// 捕获不受影响。
///
/// 指针为空、数组重叠或超过 2^48 字节时，返回 `cudaErrorInvalidValue`；长度为 0
/// 时什么也不做。每个数组都必须位于同一次分配之内，中转复制不一定能发现越界。
/// 任何线程出错，调用都会返回该错误，且不留下仍在进行的复制；
/// 此时 `out` 可能已被部分改写。
class Copier {
 public:
  /// \~english Serves the current device, with at most `threads` threads, the caller's
  /// included, and no more than it has cores. 0 sets no limit. Make it outside any
  /// graph capture. If set-up fails, `status()` and every call return the error.
  /// \~chinese 为当前设备服务。线程数（含调用者）不超过 `threads`，也不超过可用的核心数；
  /// 0 表示不另设上限。不能在捕获图的过程中构造。
  /// 如果构造失败，`status()` 和之后的每次调用都返回该错误。
  explicit Copier(cudaStream_t stream = nullptr, unsigned threads = 0);
  /// \~english Ends the threads and frees the slots. \~chinese 结束线程，释放槽。
  ~Copier();
  /// \~english Takes over the threads and slots. \~chinese 接管线程和槽。
  Copier(Copier&&) noexcept;
  /// \~english Takes over the threads and slots. \~chinese 接管线程和槽。
  Copier& operator=(Copier&&) noexcept;

  /// \~english Why this object cannot be used from here, or `cudaSuccess`. Its set-up
  /// may have failed, it may have been moved from, or another device may be current.
  /// \~chinese 返回此对象当前不可用的原因，如构造失败、已被移动或当前设备已经改变；
  /// 可用时返回 `cudaSuccess`。
  cudaError_t status() const;

  /// \~english Copies `in[0..n)` to `out[0..n)`. The pointers give the direction.
  /// \~chinese 把 `in[0..n)` 复制到 `out[0..n)`，方向由指针决定。
  template <class T>
  cudaError_t copy(const T* in, std::size_t n, T* out) {
    static_assert(std::is_trivially_copyable_v<T>);
    return copy_elements(in, n, sizeof(T), out);
  }

 private:
  struct State;
  cudaError_t copy_elements(const void* in, std::size_t n, std::size_t size, void* out);

  std::unique_ptr<State> state_;
};

}  // namespace superstep
