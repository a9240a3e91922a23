/// @file
/// The course's one timer.
#pragma once
#include "harness/workload.hpp"
#include "support/graph.hpp"
#include "support/handles.hpp"

namespace superstep::harness {

/// Times one launcher in batches of about two milliseconds.
class Timer {
 public:
  Timer(Launcher launch, Timing timing, cudaStream_t stream);

  /// Runs one batch and returns the seconds per call.
  double sample();

  /// A first estimate of the seconds that one call takes.
  double once() const { return once_; }

 private:
  cudaError_t enqueue();
  double sample_alone();

  Launcher launch_;
  Timing timing_;
  cudaStream_t stream_;
  Event start_ = make_event(), stop_ = make_event();
  Graph graph_;
  double once_ = 0;
  size_t batch_ = 1, turn_ = 0;
};

}  // namespace superstep::harness
