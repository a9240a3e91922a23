/// @file
/// The time loop of the rungs that make several steps in a pass.
#pragma once
#include <algorithm>

#include "passes.hpp"
#include "steps.hpp"

namespace superstep::jacobi {

/// `queue(pass)` launches a pass of up to `depth` steps.
template <class Real, class Queue>
class PassLoop {
 public:
  PassLoop(Args<Real> args, cudaStream_t stream, int depth, Queue queue)
      : p_(args),
        stream_(stream),
        depth_(depth),
        queue_(queue),
        now_(args.plate.grid) {}

  cudaError_t run() {
    *p_.outcome = {};
    SUPERSTEP_TRY(p_.tolerance > 0 ? settle() : advance());
    return leave_in_grid(p_.plate, now_, stream_);
  }

 private:
  cudaError_t queue_pass(const Real* from, int steps, Witness witness) {
    const int rows = p_.plate.rows, cols = p_.plate.cols;
    Real* to = other_than(from, p_.plate);
    return queue_(Pass<Real>{from, to, rows, cols, steps, p_.tolerance, witness});
  }

  // [begin advance]
  cudaError_t advance() {
    while (const int steps = steps_left(p_, depth_)) {
      SUPERSTEP_TRY(queue_pass(now_, steps, Witness{}));
      p_.outcome->steps += steps;
      now_ = other_than(now_, p_.plate);
    }
    return cudaSuccess;
  }
  // [end advance]

  // [begin settle]
  // Single steps test every point, and find the fastest-moving one for the witness.
  // One starts things off; later they retrace a dropped pass.
  cudaError_t settle() {
    for (int count = steps_left(p_, 1); count > 0; count = steps_left(p_, depth_)) {
      Batch batch;
      SUPERSTEP_TRY(queue_tested_steps(p_, now_, count, stream_));
      SUPERSTEP_TRY(batch.collect(p_, now_, count, stream_));
      const size_t fastest = batch.reports[count - 1] % (Report{1} << kIndexBits);
      SUPERSTEP_TRY(
          advance_while_moving(fastest / p_.plate.cols, fastest % p_.plate.cols));
    }
    return cudaSuccess;
  }
  // [end settle]

  // [begin witness]
  // One moving point proves that a step did not settle. Runs whole passes for as long
  // as the witness gives that proof for each of their steps. The first pass without it
  // is dropped, which is free: its input is still there.
  cudaError_t advance_while_moving(int row, int col) {
    while (const int steps = steps_left(p_, kBatch * depth_)) {
      const int count = (steps + depth_ - 1) / depth_;
      SUPERSTEP_TRY(cudaMemsetAsync(p_.reports, 0, count * sizeof(Report), stream_));
      const Real* from = now_;
      for (int i = 0; i < count; ++i, from = other_than(from, p_.plate)) {
        const Witness witness{p_.reports + i, i > 0, row, col};
        SUPERSTEP_TRY(queue_pass(from, std::min(depth_, steps - i * depth_), witness));
      }
      Batch batch;
      SUPERSTEP_TRY(batch.fetch(p_.reports, count, stream_));
      p_.outcome->steps += std::min(batch.moving * depth_, steps);
      if (batch.moving % 2 == 1) now_ = other_than(now_, p_.plate);
      if (batch.moving < count) break;
    }
    return cudaSuccess;
  }
  // [end witness]

  Args<Real> p_;
  cudaStream_t stream_;
  int depth_;
  Queue queue_;
  Real* now_;  // The array that holds the latest step.
};

}  // namespace superstep::jacobi
