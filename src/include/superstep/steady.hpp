/// @file
/// \~english The temperatures at which a plate comes to rest. \~chinese 平板的稳态温度。
#pragma once
#include <cuda_runtime.h>

#include <cstddef>
#include <memory>

namespace superstep {

/// \~english
/// Solves `4 u - (north + west + south + east) = source` at every inner point of a
/// plate with fixed edges, directly, for one shape of plate and on one stream.
///
/// There is no tolerance: only rounding leaves a residual, which at any point is within
/// about `1e-16 * (300 + cols)` of the largest temperature. The same build and model of
/// GPU give the same bits every time. A NaN or an infinity spoils the whole interior.
///
/// The solver owns about 1.13 plates of device memory, and whatever cuFFT asks for. It
/// is fastest when `cols - 1` has only small prime factors. A side may have up to 2^23
/// points. Calls can be captured in a CUDA graph; replay the graph on the same stream,
/// while the solver lives. Use it from one thread at a time. It needs cuFFT, so the CPU
/// executor does not have it.
///
/// \~chinese
/// 用直接法求解固定边界的平板，使每个内部点满足
/// `4 u - (north + west + south + east) = source`。一个对象对应一种平板形状和一个流。
///
/// 没有容差参数：残差只来自舍入，在任何一点上都大致不超过温度最大绝对值的
/// `1e-16 * (300 + cols)` 倍。构建产物和 GPU 型号相同时，每次的结果都逐位一致。
/// 输入中只要有 NaN 或无穷大，整个内部都会失效。
///
/// 求解器占用约 1.13 块平板的设备内存，另加 cuFFT 所需的内存。`cols - 1`
/// 只含小素因子时速度最快。每条边最多 2^23 个点。调用可以捕获进 CUDA
/// 图；请在同一个流上、在求解器销毁之前重放该图。它同一时刻只能由一个线程使用。
/// 它依赖 cuFFT，因此 CPU 执行器不提供。
class SteadySolver {
 public:
  /// \~english Allocates on the current device, outside any graph capture. `rows` and
  /// `cols` include the edges. On failure, `status()` and every call return the error.
  /// \~chinese 在当前设备上分配内存，不能在捕获图的过程中构造。`rows` 和 `cols`
  /// 包括边界。如果失败，`status()` 和之后的每次调用都返回该错误。
  SteadySolver(std::size_t rows, std::size_t cols, cudaStream_t stream = nullptr);
  /// \~english Waits for queued work, then frees the memory.
  /// \~chinese 等待已排队的工作完成，然后释放内存。
  ~SteadySolver();
  /// \~english Takes over the memory and the stream. \~chinese 接管内存和流。
  SteadySolver(SteadySolver&&) noexcept;
  /// \~english Takes over the memory and the stream. \~chinese 接管内存和流。
  SteadySolver& operator=(SteadySolver&&) noexcept;

  /// \~english Why this object cannot be used from here, or `cudaSuccess`. Its set-up
  /// may have failed, it may have been moved from, or another device may be current.
  /// \~chinese 返回此对象当前不可用的原因，如构造失败、已被移动或当前设备已经改变；
  /// 可用时返回 `cudaSuccess`。
  cudaError_t status() const;

  /// \~english Queues the solution and returns. It reads the edges of `grid` and writes
  /// its interior. `source` has the same shape, with its edges unused; null means none.
  /// Both are device pointers. A null `grid` or a misaligned pointer gives
  /// `cudaErrorInvalidValue`. If the plate has no inner point, nothing happens.
  /// \~chinese 把求解排入流后立即返回。读取 `grid` 的边界，写入它的内部。`source`
  /// 形状相同，其边界不会被用到；为空表示没有热源。两者均为设备指针。
  /// `grid` 为空或指针未对齐时返回 `cudaErrorInvalidValue`。
  /// 平板没有内部点时什么也不做。
  cudaError_t solve(double* grid, const double* source = nullptr);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace superstep
