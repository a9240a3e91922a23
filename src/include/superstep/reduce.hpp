/// @file
/// \~english Reductions of device arrays. \~chinese 设备数组的归约。
#pragma once
#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

namespace superstep {

/// \~english The type of a sum of `T`: 64 bits for integers, otherwise `T` itself.
/// \~chinese `T` 之和的类型：整数扩展为 64 位，浮点数保持 `T` 不变。
template <class T>
using SumOf = std::conditional_t<
    std::is_floating_point_v<T>, T,
    std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>;

/// \~english
/// Queues reductions on one stream, each as a single kernel launch.
///
/// `T` is `float`, `double`, `int32_t` or `uint32_t`. Pointers are device pointers,
/// aligned to their element. A call returns at once and the result arrives in stream
/// order. Any length up to 2^40 works; length 0 gives the identity.
///
/// A `Reducer` owns 33 KiB of device memory and is tied to its stream, so concurrent
/// streams each take their own. Use it from one thread at a time. Calls can be captured
/// in a CUDA graph; replay the graph on the same stream, while the `Reducer` lives.
///
/// Results are bit-identical from run to run, given the same build, model of GPU and
/// input address modulo 16. `float` terms are added in runs of up to eight, and the
/// runs in `double`: the error is below 2^-21 of the sum of the terms' magnitudes at
/// any length. `double` terms are added in `double`. Integer results are exact if they
/// fit in 64 bits, and otherwise wrap modulo 2^64.
///
/// A null or misaligned pointer, or a longer length, gives `cudaErrorInvalidValue`.
///
/// \~chinese
/// 在一个流上排队执行归约，每次归约只启动一个核函数。
///
/// `T` 可以是 `float`、`double`、`int32_t` 或 `uint32_t`。指针均为设备指针，按元素大小
/// 对齐即可。调用立即返回，结果按流的顺序写出。长度最大为 2^40；长度为 0 时得到单位元。
///
/// 每个 `Reducer` 占用 33 KiB 设备内存，并与它的流绑定，因此并发的流要各用一个。
/// 它同一时刻只能由一个线程使用。
/// 调用可以捕获进 CUDA 图；请在同一个流上、在 `Reducer` 销毁之前重放该图。
///
/// 只要构建产物、GPU 型号以及输入地址模 16 的余数相同，每次运行的结果都逐位一致。
/// `float` 至多每八项为一段相加，段与段之间用 `double` 累加：
/// 无论多长，误差都小于各项绝对值之和的 2^-21。`double` 各项用 `double` 累加。
/// 整数结果只要能用 64 位表示就是精确的，否则按模 2^64 回绕。
///
/// 指针为空或未对齐、长度超限时，返回 `cudaErrorInvalidValue`。
class Reducer {
 public:
  /// \~english Allocates on the current device, outside any graph capture. If that
  /// fails, `status()` and every call return the error.
  /// \~chinese 在当前设备上分配内存，不能在捕获图的过程中构造。如果失败，`status()`
  /// 和之后的每次调用都返回该错误。
  explicit Reducer(cudaStream_t stream = nullptr);
  /// \~english Waits for queued work, then frees the memory.
  /// \~chinese 等待已排队的工作完成，然后释放内存。
  ~Reducer();
  /// \~english Takes over the memory and the stream. \~chinese 接管内存和流。
  Reducer(Reducer&&) noexcept;
  /// \~english Takes over the memory and the stream. \~chinese 接管内存和流。
  Reducer& operator=(Reducer&&) noexcept;

  /// \~english Why this object cannot be used from here, or `cudaSuccess`. Its set-up
  /// may have failed, it may have been moved from, or another device may be current.
  /// \~chinese 返回此对象当前不可用的原因，如构造失败、已被移动或当前设备已经改变；
  /// 可用时返回 `cudaSuccess`。
  cudaError_t status() const;

  /// \~english Writes the sum of `in[0..n)` to `*out`.
  /// \~chinese 把 `in[0..n)` 的和写入 `*out`。
  template <class T>
  cudaError_t sum(const T* in, std::size_t n, SumOf<T>* out);

  /// \~english Writes the sum of the cubes of `in[0..n)` to `*out`.
  /// \~chinese 把 `in[0..n)` 的立方和写入 `*out`。
  template <class T>
  cudaError_t sum_of_cubes(const T* in, std::size_t n, SumOf<T>* out);

  /// \~english Writes the dot product of `a[0..n)` and `b[0..n)` to `*out`.
  /// \~chinese 把 `a[0..n)` 与 `b[0..n)` 的点积写入 `*out`。
  template <class T>
  cudaError_t dot(const T* a, const T* b, std::size_t n, SumOf<T>* out);

  /// \~english Writes the least element, or NaN if there is one. The identity is
  /// infinity, or the largest integer.
  /// \~chinese 写出最小的元素；输入含 NaN 时写出 NaN。单位元是正无穷或最大整数。
  template <class T>
  cudaError_t min(const T* in, std::size_t n, T* out);

  /// \~english Writes the greatest element, or NaN if there is one. The identity is
  /// minus infinity, or the smallest integer.
  /// \~chinese 写出最大的元素；输入含 NaN 时写出 NaN。单位元是负无穷或最小整数。
  template <class T>
  cudaError_t max(const T* in, std::size_t n, T* out);

 private:
  struct State;
  template <class Op, class T, class Out>
  cudaError_t reduce(const T* a, const T* b, std::size_t n, Out* out);

  std::unique_ptr<State> state_;
};

}  // namespace superstep
