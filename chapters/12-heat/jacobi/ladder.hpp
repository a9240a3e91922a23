/// @file
/// The task that every rung solves: Jacobi steps on a plate with fixed edges.
#pragma once
#include <cuda_runtime.h>

#include <superstep/heat.hpp>
#include <variant>

namespace superstep::jacobi {

// [begin args]
constexpr int kBatch = 32;  // Launches between two looks at their reports.

/// \~english What one launch says about the stopping test: 0 if nothing moved.
/// \~chinese 一次启动对停止判据的报告：没有任何点变化时为 0。
using Report = unsigned long long;

/// \~english One run. The result is left in `plate.grid`.
/// \~chinese 一次迭代。结果留在 `plate.grid` 中。
template <class Real>
struct Args {
  Plate<Real> plate;  // Of at least one point.
  size_t max_steps;
  Real tolerance;     // 0 is never met, so exactly `max_steps` steps run.
  Settling* outcome;  // On the host.
  Report* reports;    // On the device: scratch for `kBatch` reports.
};

using AnyArgs = std::variant<Args<float>, Args<double>>;
using Rung = cudaError_t(AnyArgs, cudaStream_t);
// [end args]

template <class Real>
size_t bytes_of(const Plate<Real>& plate) {
  return plate.rows * plate.cols * sizeof(Real);
}

/// \~english Moves the result, which the last step wrote to `newest`, into the grid.
/// \~chinese 把最后一步写在 `newest` 中的结果移回 `grid`。
template <class Real>
cudaError_t leave_in_grid(const Plate<Real>& plate, const Real* newest,
                          cudaStream_t stream) {
  if (newest == plate.grid) return cudaSuccess;
  return cudaMemcpyAsync(plate.grid, newest, bytes_of(plate), cudaMemcpyDeviceToDevice,
                         stream);
}

}  // namespace superstep::jacobi
