/// @file
/// \~english Matrix products. \~chinese 矩阵乘法。
#pragma once
#include <cuda_runtime.h>

#include <cstddef>
#include <memory>

struct __nv_bfloat16;

namespace superstep {

/// \~english One factor of a product: a matrix in device memory, row by row.
/// \~chinese 乘积的一个因子：设备内存中按行存放的矩阵。
template <class T>
struct Factor {
  const T* data;  ///< \~english The first element. \~chinese 首元素。
  std::size_t ld;  ///< \~english Elements between stored rows. \~chinese 存储的行距。
  /// \~english Whether the product uses the stored matrix's transpose.
  /// \~chinese 参与相乘的是否为所存矩阵的转置。
  bool transposed = false;
};

/// \~english
/// `c = alpha * a * b + beta * c`, where `a` is `m` x `k` and `b` is `k` x `n` after
/// any transposition. With `beta` 0, `c` is never read; with `alpha` or `k` 0, the
/// factors are not. `c` must not overlap a factor. Each size is below 2^31, each matrix
/// spans at most 2^40 elements, and each `ld` is at least the length of a stored row.
///
/// \~chinese
/// `c = alpha * a * b + beta * c`。转置（如果有）之后，`a` 是 `m` x `k` 矩阵，`b` 是
/// `k` x `n` 矩阵。`beta` 为 0 时不读取 `c`；`alpha` 或 `k` 为 0 时不读取两个因子。
/// `c` 不能与因子重叠。各维度须小于 2^31，每个矩阵最多跨越 2^40 个元素，行距不得
/// 小于所存各行的长度。
template <class T>
struct Product {
  std::size_t m;  ///< \~english Rows of `c`. \~chinese `c` 的行数。
  std::size_t k;  ///< \~english Terms in each sum. \~chinese 每个点积的项数。
  std::size_t n;  ///< \~english Columns of `c`. \~chinese `c` 的列数。
  Factor<T> a;    ///< \~english The left factor. \~chinese 左因子。
  Factor<T> b;    ///< \~english The right factor. \~chinese 右因子。
  T* c;  ///< \~english The result, row by row. \~chinese 结果，按行存放。
  std::size_t ldc;  ///< \~english Elements between its rows. \~chinese 结果的行距。
  float alpha = 1;  ///< \~english The product's weight. \~chinese 乘积的系数。
  float beta = 0;  ///< \~english The old `c`'s weight. \~chinese 原有 `c` 的系数。
};

/// \~english Where `float` matrices may be multiplied.
/// \~chinese `float` 矩阵可以在哪些运算单元上相乘。
enum class Cores {
  kFastest,  ///< \~english Whichever is faster. \~chinese 哪个快就用哪个。
  kCuda,     ///< \~english CUDA cores only. \~chinese 只用 CUDA 核心。
};

/// \~english
/// Queues matrix products on one stream, from one thread at a time. On one GPU, the
/// same call gives the same bits every time.
///
/// Pointers are device pointers, aligned to their element. The result arrives in stream
/// order; with `m` or `n` 0, nothing happens. A null or misaligned pointer, or a size
/// or `ld` outside the limits of `Product`, gives `cudaErrorInvalidValue` and leaves
/// `c` alone. An overlap is detected only if `c` starts where a factor does.
///
/// The workspace is at most 16 MiB plus copies of the largest factors so far, with each
/// line padded by up to 256 bytes. A call that has to enlarge it may wait for the
/// device, can run out of memory, and during graph capture fails with
/// `cudaErrorStreamCaptureUnsupported`: make the same call once beforehand. Memory that
/// a captured call uses is kept, beyond that limit, until the object is destroyed.
/// Replay the graph only until then, and never while the object's other work runs.
///
/// \~chinese
/// 在一个流上排队执行矩阵乘法，同一时刻只能由一个线程使用。在同一块 GPU 上，相同的
/// 调用每次得到逐位相同的结果。
///
/// 指针均为设备指针，按元素大小对齐即可。结果按流的顺序写出；`m` 或 `n` 为 0
/// 时什么也不做。指针为空或未对齐、维度或行距不符合 `Product` 的限制时，
/// 返回 `cudaErrorInvalidValue`，且不改动 `c`。
/// 只有 `c` 与某个因子的起始地址相同时，才能检查出重叠。
///
/// 工作空间不超过 16 MiB 加上迄今最大的因子的副本，每行或每列至多补 256 字节。
/// 需要扩大工作空间的调用可能等待设备，也可能因内存不足而失败；
/// 在捕获图的过程中则返回 `cudaErrorStreamCaptureUnsupported`，事先执行
/// 一次相同的调用即可避免。被捕获的调用所用的内存不受上述限制，会保留到对象销毁。
/// 图只能在此之前重放，且不能与该对象的其他工作同时运行。
class Multiplier {
 public:
  /// \~english Allocates on the current device, outside any graph capture. If that
  /// fails, `status()` and every call return the error.
  /// \~chinese 在当前设备上分配内存，不能在捕获图的过程中构造。如果失败，`status()`
  /// 和之后的每次调用都返回该错误。
  explicit Multiplier(cudaStream_t stream = nullptr, Cores cores = Cores::kFastest);
  /// \~english Waits for queued work, then frees the memory.
  /// \~chinese 等待已排队的工作完成，然后释放内存。
  ~Multiplier();
  /// \~english Takes over the memory and the stream. \~chinese 接管内存和流。
  Multiplier(Multiplier&&) noexcept;
  /// \~english Takes over the memory and the stream. \~chinese 接管内存和流。
  Multiplier& operator=(Multiplier&&) noexcept;

  /// \~english Why this object cannot be used from here, or `cudaSuccess`. Its set-up
  /// may have failed, it may have been moved from, or another device may be current.
  /// \~chinese 返回此对象当前不可用的原因，如构造失败、已被移动或当前设备已经改变；
  /// 可用时返回 `cudaSuccess`。
  cudaError_t status() const;

  /// \~english
  /// Queues a product of `float` matrices. On CUDA cores it is an ordinary FP32 sum. On
  /// Hopper, large products are formed from FP16 halves on the tensor cores. That is
  /// FP32-accurate, not IEEE FP32: even a product with the identity can change the last
  /// bit. Underflow aside, each element's error is then at most
  /// `max(32, sqrt(k)) * 2^-24` times the sum of its terms' magnitudes. The device goes
  /// back to CUDA cores by itself for an infinity, a NaN or too wide a range of
  /// exponents, and if samples show that ordinary FP32 would be more accurate.
  ///
  /// \~chinese
  /// 把一次 `float` 矩阵乘法排入流中。在 CUDA 核心上，它就是普通的 FP32 求和。在 Hopper
  /// 上，较大的乘积会拆成 FP16 的高低两半，交给张量核心。这样得到的结果具有 FP32
  /// 精度，但不是 IEEE FP32 运算：即使乘以单位矩阵，最后一位也可能改变。
  /// 不计下溢，每个元素的误差都在各项绝对值之和的 `max(32, sqrt(k)) * 2^-24` 倍以内。
  /// 遇到无穷大、NaN 或过宽的指数范围，或者抽样表明普通的 FP32 会更准时，设备会自行改用
  /// CUDA 核心。
  cudaError_t multiply(const Product<float>& product);

  /// \~english Queues a product of BF16 matrices, summed in `float` and rounded once.
  /// \~chinese 把一次 BF16 矩阵乘法排入流中：用 `float` 累加，最后只舍入一次。
  cudaError_t multiply(const Product<__nv_bfloat16>& product);

  /// \~english The device memory that this object holds.
  /// \~chinese 此对象当前占用的设备内存字节数。
  std::size_t workspace_bytes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace superstep
