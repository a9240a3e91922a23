/// @file
/// The time loop of the rungs that keep the plate in host memory.
#pragma once
#include <vector>

#include "ladder.hpp"
#include "stencil.hpp"
#include "support/try.hpp"

namespace superstep::jacobi {

/// Copies either way, in stream order, and waits.
template <class Real>
cudaError_t copy_plate(Real* to, const Real* from, const Plate<Real>& plate,
                       cudaStream_t stream) {
  SUPERSTEP_TRY(cudaMemcpyAsync(to, from, bytes_of(plate), cudaMemcpyDefault, stream));
  return cudaStreamSynchronize(stream);
}

// [begin test]
template <class Real>
bool any_moved(const std::vector<Real>& before, const std::vector<Real>& after,
               const Args<Real>& p) {
  for (size_t y = 1; y + 1 < p.plate.rows; ++y) {
    for (size_t x = 1; x + 1 < p.plate.cols; ++x) {
      const size_t i = y * p.plate.cols + x;
      if (has_moved(before[i], after[i], p.tolerance)) return true;
    }
  }
  return false;
}
// [end test]

// [begin loop]
// `step(now, next)` fills the interior of `next`. Both arrays are in host memory.
template <class Real, class Step>
cudaError_t iterate_on_host(Args<Real> p, cudaStream_t stream, Step step) {
  std::vector<Real> now(p.plate.rows * p.plate.cols);
  SUPERSTEP_TRY(copy_plate(now.data(), p.plate.grid, p.plate, stream));
  std::vector<Real> next = now;  // So that both hold the edges.
  Settling& outcome = *p.outcome = {};
  while (outcome.steps < p.max_steps && !outcome.settled) {
    SUPERSTEP_TRY(step(now.data(), next.data()));
    outcome = {outcome.steps + 1, p.tolerance > 0 && !any_moved(now, next, p)};
    now.swap(next);
  }
  return copy_plate(p.plate.grid, now.data(), p.plate, stream);
}
// [end loop]

}  // namespace superstep::jacobi
