/// @file
/// What is right for a run of Jacobi steps: the input, the references and the cost.
#pragma once
#include <cmath>
#include <cstring>
#include <limits>

#include "harness/compare.hpp"
#include "harness/guarded_array.hpp"
#include "harness/random.hpp"
#include "harness/workload.hpp"
#include "ladder.hpp"
#include "reference.hpp"

namespace superstep::jacobi {

Rung resident;

constexpr size_t kTimedSteps = 512;

/// A random plate. With `kStops`, the stopping test is on.
template <class Real, bool kStops>
class Problem {
 public:
  static harness::Cost cost(const harness::Case& shape) {
    const double points = shape.size(), updates = points * kTimedSteps;
    return {2 * points * sizeof(Real), 4 * updates, updates};
  }

  Problem(const harness::Case& shape, const harness::Setup& setup)
      : rows_(shape.dims.at(0)),
        cols_(shape.dims.at(1)),
        start_(shape.size()),
        grid_(shape.size(), setup.offset),
        spare_(shape.size(), setup.offset) {
    harness::Random random(setup.seed);
    expected_.resize(shape.size());
    for (Real& x : expected_) x = random.real(-1, 1);
    start_.upload(expected_);
    if (setup.timed) {
      solve_on_device();
    } else {
      solve_on_host(random);
    }
  }

  Args<Real> args(size_t) {
    const Plate<Real> plate{grid_.data(), spare_.data(), rows_, cols_};
    return {plate, max_steps_, tolerance_, &outcome_, reports_.data()};
  }

  void poison() {
    SUPERSTEP_CHECK(cudaMemcpy(grid_.data(), start_.data(),
                               start_.size() * sizeof(Real), cudaMemcpyDeviceToDevice));
    spare_.poison();
    reports_.poison();
    outcome_ = {kUntold, true};
  }

  harness::Verdict check() const {
    if (auto wrong = grid_.check_guards("the grid")) return wrong;
    if (auto wrong = spare_.check_guards("the spare grid")) return wrong;
    if (auto wrong = reports_.check_guards("the reports")) return wrong;
    // Only `advance_heat` has no outcome to tell.
    if ((kStops || outcome_.steps != kUntold) &&
        (outcome_.steps != ending_.steps || outcome_.settled != ending_.settled)) {
      return "it ended " + describe(outcome_) + ", expected " + describe(ending_);
    }
    const std::vector<Real> actual = grid_.download();
    if (std::memcmp(actual.data(), expected_.data(), actual.size() * sizeof(Real)) !=
        0) {
      const std::vector<Wide> widened(expected_.begin(), expected_.end());
      return harness::compare<Real>(actual, widened)
          .value_or("a zero changed its sign");
    }
    // A mean never magnifies an error, so each step adds at most its own roundings.
    const double bound = 2 * std::numeric_limits<Real>::epsilon() * ending_.steps;
    return wide_.empty() ? harness::Verdict{}
                         : harness::compare<Real>(actual, wide_, bound);
  }

 private:
  using Wide = harness::Wide<Real>;
  static constexpr size_t kUntold = ~size_t{0};

  static std::string describe(Settling run) {
    return (run.settled ? "settled after " : "unsettled after ") +
           std::to_string(run.steps) + " steps";
  }

  // 31 steps take a full pass and a short one. The tolerance is met at about a random
  // step, unless the limit comes first.
  void solve_on_host(harness::Random& random) {
    max_steps_ = kStops ? 45 : 31;
    if (kStops) {
      std::vector<Real> trial = expected_;
      for (int i = random.integer(1, 50); i > 0; --i) {
        tolerance_ = reference_step(trial, rows_, cols_);
      }
      tolerance_ = std::max(tolerance_, std::numeric_limits<Real>::min());
    }
    wide_.assign(expected_.begin(), expected_.end());
    while (ending_.steps < max_steps_ && !ending_.settled) {
      reference_step(wide_, rows_, cols_);
      ending_ = {ending_.steps + 1,
                 reference_step(expected_, rows_, cols_) < tolerance_};
    }
  }

  // The CPU would take minutes. Single steps on the GPU stand in for it, and the tests
  // hold those against the CPU. Random data is far from settled after these steps.
  void solve_on_device() {
    max_steps_ = kTimedSteps;
    poison();
    SUPERSTEP_CHECK(resident(args(0), nullptr));
    expected_ = grid_.download();
    ending_ = {kTimedSteps, false};
    tolerance_ = kStops ? 1e-6 : 0;
  }

  size_t rows_, cols_, max_steps_ = 0;
  Real tolerance_ = 0;
  harness::GuardedArray<Real> start_, grid_, spare_;
  harness::GuardedArray<Report> reports_{kBatch};
  Settling outcome_, ending_;
  std::vector<Real> expected_;
  std::vector<Wide> wide_;
};

}  // namespace superstep::jacobi
