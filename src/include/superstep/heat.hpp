/// @file
/// \~english Heat spreading through a plate. \~chinese 平板上的热传导。
#pragma once
#include <cuda_runtime.h>

#include <cstddef>

namespace superstep {

/// \~english
/// A plate of temperatures in device memory, row by row, with its edges held fixed.
///
/// A step replaces each inner point by `((north + west) + (south + east)) / 4`, in
/// exactly that order. So a result is the same to the last bit on any GPU, and the same
/// as a plain loop gives on the CPU, except that NaNs may differ.
///
/// `Real` is `float` or `double`. A side may have up to 2^25 points, and the plate
/// 2^40. A larger plate, or null, misaligned or overlapping arrays, give
/// `cudaErrorInvalidValue`. With no rows or no columns, nothing is queued. Any number
/// of threads and streams may work at once, each on its own plate.
///
/// \~chinese
/// 设备内存中按行存放的温度平板，四条边上的温度保持不变。
///
/// 每一步把每个内部点替换为 `((north + west) + (south + east)) / 4`，运算顺序严格如此。
/// 因此在任何 GPU 上结果都逐位一致，也与 CPU 上的普通循环逐位一致（NaN 的位模式除外）。
///
/// `Real` 可以是 `float` 或 `double`。每条边最多 2^25 个点，整块平板最多 2^40 个点。
/// 平板更大，或者指针为空、未对齐、数组互相重叠时，返回 `cudaErrorInvalidValue`。
/// 行数或列数为 0 时不排入任何工作。
/// 任意多个线程和流可以同时工作，各用各的平板。
template <class Real>
struct Plate {
  Real* grid;  ///< \~english The input and the result. \~chinese 输入，也是结果。
  Real* spare;  ///< \~english Scratch of the same size. \~chinese 同样大小的临时空间。
  std::size_t rows;  ///< \~english Edges included. \~chinese 行数，包括边界。
  std::size_t cols;  ///< \~english Edges included. \~chinese 列数，包括边界。
};

/// \~english How a run ended. \~chinese 迭代结束时的情况。
struct Settling {
  std::size_t steps = 0;  ///< \~english Steps taken. \~chinese 实际执行的步数。
  bool settled =
      false;  ///< \~english Whether the test was met. \~chinese 是否满足判据。
};

/// \~english Queues `steps` steps on `stream` and returns. It allocates nothing, and can
/// be captured in a CUDA graph.
/// \~chinese 把 `steps` 步排入 `stream` 后立即返回。不分配内存，可以捕获进 CUDA 图。
template <class Real>
cudaError_t advance_heat(Plate<Real> plate, std::size_t steps,
                         cudaStream_t stream = nullptr);

/// \~english Runs up to and including the first step that changes every point by less
/// than `tolerance`, or for `max_steps` steps, and waits for the result. A point that
/// is NaN inside the plate never settles. `outcome` is a host pointer; if it is null,
/// or `tolerance` is not positive, the call gives `cudaErrorInvalidValue`. It allocates
/// a little device memory, and freeing that may wait for the whole device. While its
/// stream is being captured in a graph, it gives `cudaErrorStreamCaptureUnsupported`
/// and leaves the capture intact.
/// \~chinese 一直迭代到某一步使每个点的变化都小于 `tolerance`（这一步也计入），或者
/// 满 `max_steps` 步为止，并等待结果。内部点出现 NaN 后永远不会收敛。
/// `outcome` 是主机指针；它为空或 `tolerance` 不是正数时，
/// 返回 `cudaErrorInvalidValue`。调用会分配少量设备内存，
/// 释放时可能要等待整个设备。它的流正被捕获进 CUDA 图时，
/// 调用返回 `cudaErrorStreamCaptureUnsupported`，捕获不受影响。
template <class Real>
cudaError_t settle_heat(Plate<Real> plate, Real tolerance, std::size_t max_steps,
                        Settling* outcome, cudaStream_t stream = nullptr);

}  // namespace superstep
