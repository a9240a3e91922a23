#include "harness/bench/timer.hpp"

#include <algorithm>
#include <chrono>

#include "support/try.hpp"

namespace superstep::harness {
namespace {

constexpr double kBatchSeconds = 2e-3;
constexpr double kMaxBatch = 200;

}  // namespace

Timer::Timer(Launcher launch, Timing timing, cudaStream_t stream)
    : launch_(std::move(launch)), timing_(timing), stream_(stream) {
  once_ = sample_alone();
  if (once_ < kBatchSeconds) once_ = std::min(once_, sample_alone());
  batch_ = static_cast<size_t>(std::clamp(kBatchSeconds / once_, 1.0, kMaxBatch));
  if (timing == Timing::kGraph) {
    check(capture(stream, &graph_, [this] { return enqueue(); }), "capturing");
    sample();  // The first replay uploads the graph.
  }
}

cudaError_t Timer::enqueue() {
  for (size_t i = 0; i < batch_; ++i) SUPERSTEP_TRY(launch_(turn_++));
  return cudaSuccess;
}

double Timer::sample_alone() {
  SUPERSTEP_CHECK(cudaStreamSynchronize(stream_));
  const auto start = std::chrono::steady_clock::now();
  for (size_t i = 0; i < batch_; ++i) {
    check(launch_(turn_++), "launching");
    check(cudaStreamSynchronize(stream_), "running");
  }
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  return time.count() / batch_;
}

double Timer::sample() {
  if (timing_ == Timing::kAlone) return sample_alone();
  // An idle stream: work queued behind a running kernel would hide the host's cost.
  SUPERSTEP_CHECK(cudaStreamSynchronize(stream_));
  SUPERSTEP_CHECK(cudaEventRecord(start_.get(), stream_));
  check(graph_ ? cudaGraphLaunch(graph_.get(), stream_) : enqueue(), "launching");
  SUPERSTEP_CHECK(cudaEventRecord(stop_.get(), stream_));
  check(cudaEventSynchronize(stop_.get()), "running");
  float milliseconds = 0;
  SUPERSTEP_CHECK(cudaEventElapsedTime(&milliseconds, start_.get(), stop_.get()));
  return 1e-3 * milliseconds / batch_;
}

}  // namespace superstep::harness
