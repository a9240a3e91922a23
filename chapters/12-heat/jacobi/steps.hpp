/// @file
/// The single-step launchers that later rungs build on.
#pragma once
#include "ladder.hpp"
#include "support/try.hpp"

namespace superstep::jacobi {

/// One step, one thread per point. Defined by the rung `copy_back`.
template <class Real>
cudaError_t queue_step(const Real* now, Real* next, size_t rows, size_t cols,
                       cudaStream_t stream);

/// Up to `kBatch` steps from `now`, each writing its report. The steps after the first
/// that settles do nothing. Defined by the rung `device_test`.
template <class Real>
cudaError_t queue_tested_steps(const Args<Real>& p, Real* now, int count,
                               cudaStream_t stream);

/// A step's report holds, in these bits, the index of about the fastest-moving point.
constexpr int kIndexBits = 40;

template <class Real>
Real* other_than(const Real* array, const Plate<Real>& plate) {
  return array == plate.grid ? plate.spare : plate.grid;
}

// [begin batch]
/// What a batch of launches reported.
struct Batch {
  Report reports[kBatch];
  int moving = 0;  // How many launches, from the first on, saw a point move.

  cudaError_t fetch(const Report* device, int count, cudaStream_t stream) {
    SUPERSTEP_TRY(cudaMemcpyAsync(reports, device, count * sizeof(Report),
                                  cudaMemcpyDeviceToHost, stream));
    SUPERSTEP_TRY(cudaStreamSynchronize(stream));
    for (moving = 0; moving < count && reports[moving] != 0;) ++moving;
    return cudaSuccess;
  }

  /// Waits for `count` tested steps, and moves `now` and the outcome on past them.
  template <class Real>
  cudaError_t collect(const Args<Real>& p, Real*& now, int count, cudaStream_t stream) {
    SUPERSTEP_TRY(fetch(p.reports, count, stream));
    p.outcome->settled = moving < count && p.tolerance > 0;
    const int taken = p.outcome->settled ? moving + 1 : count;  // That step counts.
    p.outcome->steps += taken;
    if (taken % 2 == 1) now = other_than(now, p.plate);
    return cudaSuccess;
  }
};

/// How many steps may still run, up to `most`.
template <class Real>
int steps_left(const Args<Real>& p, int most) {
  const size_t left = p.outcome->settled ? 0 : p.max_steps - p.outcome->steps;
  return left < static_cast<size_t>(most) ? static_cast<int>(left) : most;
}
// [end batch]

}  // namespace superstep::jacobi
