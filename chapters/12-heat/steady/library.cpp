/// @file
/// The public entry: owns the plans and the memory, validates, and calls the last rung.
// [needs gpu]
#include <superstep/steady.hpp>

#include "row_transform.hpp"
#include "support/arguments.hpp"
#include "support/stream_tie.hpp"

namespace superstep {
namespace steady {
Rung segments;
}  // namespace steady

struct SteadySolver::State {
  size_t rows, cols;
  StreamTie tie;
  steady::RowTransform transform;
  cudaError_t status = cudaSuccess;

  bool has_interior() const { return rows > 2 && cols > 2; }

  cudaError_t set_up(cudaStream_t stream) {
    if (rows > steady::kMaxSide || cols > steady::kMaxSide)
      return cudaErrorInvalidValue;
    SUPERSTEP_TRY(tie.make(stream));
    return has_interior() ? transform.create(rows, cols) : cudaSuccess;
  }
};

SteadySolver::SteadySolver(size_t rows, size_t cols, cudaStream_t stream)
    : state_(std::make_unique<State>()) {
  state_->rows = rows;
  state_->cols = cols;
  state_->status = state_->set_up(stream);
  // The failure is ours to report; the caller's next launch must not get the blame.
  if (state_->status != cudaSuccess) cudaGetLastError();
}

SteadySolver::~SteadySolver() = default;
SteadySolver::SteadySolver(SteadySolver&&) noexcept = default;
SteadySolver& SteadySolver::operator=(SteadySolver&&) noexcept = default;

cudaError_t SteadySolver::status() const {
  if (!state_) return cudaErrorInvalidResourceHandle;
  SUPERSTEP_TRY(state_->status);
  return state_->tie.check();
}

cudaError_t SteadySolver::solve(double* grid, const double* source) {
  SUPERSTEP_TRY(status());
  if (!state_->has_interior()) return cudaSuccess;
  if (!arguments::is_usable(grid) || (source && !arguments::is_usable(source))) {
    return cudaErrorInvalidValue;
  }
  steady::Args args{grid, source, state_->rows, state_->cols};
  args.transform = &state_->transform;
  return steady::segments(args, state_->tie.stream());
}

}  // namespace superstep
