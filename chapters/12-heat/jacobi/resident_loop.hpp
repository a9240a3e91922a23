/// @file
/// The time loop of the rungs that keep the plate on the device but test on the host.
#pragma once
#include <utility>

#include "host_loop.hpp"

namespace superstep::jacobi {

// [begin loop]
// `step(now, next)` queues a kernel that fills all of `next`.
template <class Real, class Step>
cudaError_t iterate_resident(Args<Real> p, cudaStream_t stream, Step step) {
  const bool testing = p.tolerance > 0;
  std::vector<Real> before(testing ? p.plate.rows * p.plate.cols : 0), after = before;
  Real *now = p.plate.grid, *next = p.plate.spare;
  if (testing) SUPERSTEP_TRY(copy_plate(after.data(), now, p.plate, stream));
  Settling& outcome = *p.outcome = {};
  for (; outcome.steps < p.max_steps && !outcome.settled; ++outcome.steps) {
    SUPERSTEP_TRY(step(now, next));
    std::swap(now, next);  // The pointers change places; no data moves.
    if (!testing) continue;
    before.swap(after);  // The test still fetches the whole plate.
    SUPERSTEP_TRY(copy_plate(after.data(), now, p.plate, stream));
    outcome.settled = !any_moved(before, after, p);
  }
  return leave_in_grid(p.plate, now, stream);
}
// [end loop]

}  // namespace superstep::jacobi
