/// @file
/// What is right for each reduction: inputs, reference, tolerance, bytes and FLOPs.
#pragma once
#include <cmath>
#include <limits>
#include <superstep/reduce.hpp>
#include <type_traits>

#include "harness/compare.hpp"
#include "harness/guarded_array.hpp"
#include "harness/random.hpp"
#include "harness/workload.hpp"

namespace superstep::reduction {

enum class Kind { kSum, kCubes, kDot, kMin, kMax };

/// One reduction of random inputs, with its answer worked out in wider precision.
template <Kind kKind, class T>
class Problem {
 public:
  static constexpr bool kFloat = std::is_floating_point_v<T>;
  static constexpr bool kAdds = kKind != Kind::kMin && kKind != Kind::kMax;
  static constexpr size_t kInputs = kKind == Kind::kDot ? 2 : 1;
  using Output = std::conditional_t<kAdds, SumOf<T>, T>;

  static harness::Cost cost(const harness::Case& shape) {
    const double n = shape.size();
    const int operations = kKind == Kind::kCubes ? 3 : kInputs;
    return {n * sizeof(T) * kInputs, n * operations};
  }

  Problem(const harness::Case& shape, const harness::Setup& setup)
      : n_(shape.size()),
        a_(n_, setup.offset, setup.rotate_bytes),
        // Twice the offset, so that the two inputs disagree about alignment.
        b_(kInputs == 2 ? n_ : 0, 2 * setup.offset,
           kInputs == 2 ? setup.rotate_bytes : 0),
        out_(1, setup.offset) {
    harness::Random random(setup.seed);
    std::vector<T> a(a_.size()), b(b_.size());
    for (T& x : a) x = draw(random, setup.timed);
    for (T& x : b) x = draw(random, setup.timed);
    solve(a, b);
    a_.upload(a);
    b_.upload(b);
  }

  void poison() { out_.poison(); }

  harness::Verdict check() const {
    if (auto wrong = a_.check_guards("the input")) return wrong;
    if (auto wrong = b_.check_guards("the second input")) return wrong;
    if (auto wrong = out_.check_guards("the result")) return wrong;
    return harness::compare<Output>(out_.download(), {&expected_, 1}, tolerance_);
  }

  /// Makes this reduction's call on a `Reducer` or a `Vendor`.
  template <class Library>
  cudaError_t call(Library& library, size_t turn) {
    const T* a = a_.data(turn);
    Output* out = out_.data();
    if constexpr (kKind == Kind::kSum) return library.sum(a, n_, out);
    if constexpr (kKind == Kind::kCubes) return library.sum_of_cubes(a, n_, out);
    if constexpr (kKind == Kind::kDot) return library.dot(a, b_.data(turn), n_, out);
    if constexpr (kKind == Kind::kMin) return library.min(a, n_, out);
    if constexpr (kKind == Kind::kMax) return library.max(a, n_, out);
  }

 protected:
  size_t n_;
  harness::GuardedArray<T> a_, b_;
  harness::GuardedArray<Output> out_;

 private:
  using Wide = harness::Wide<Output>;

  static T draw(harness::Random& random, bool timed) {
    if constexpr (kFloat) {
      // No term is near 0, so that losing any one of a million shows.
      const double x = random.real(-1, 1);
      return static_cast<T>(x + std::copysign(1.0, x));
    } else if (kKind == Kind::kCubes) {
      // Digits are the chapter's task. Tests need cubes that overflow 32 bits.
      return timed ? random.integer(0, 9) : random.integer(-9999, 9999);
    } else {
      return static_cast<T>(random.bits() >> (kKind == Kind::kDot ? 46 : 32));
    }
  }

  void solve(const std::vector<T>& a, const std::vector<T>& b) {
    using Limits = std::numeric_limits<T>;
    Wide result = 0, magnitude = 0;
    if (kKind == Kind::kMin) result = kFloat ? Limits::infinity() : Limits::max();
    if (kKind == Kind::kMax) result = kFloat ? -Limits::infinity() : Limits::min();
    for (size_t i = 0; i < n_; ++i) {
      Wide term = a[i];
      if (kKind == Kind::kCubes) term *= term * term;
      if (kKind == Kind::kDot) term *= b[i];
      if (kKind == Kind::kMin) result = std::min(result, term);
      if (kKind == Kind::kMax) result = std::max(result, term);
      if (kAdds) result += term;
      if constexpr (kAdds && kFloat) magnitude += std::abs(term);
    }
    expected_ = result;
    // The library's promise for `float`, 2^-21. Integers and extremes are exact.
    tolerance_ = 4 * Limits::epsilon() * static_cast<double>(magnitude);
  }

  Wide expected_ = 0;
  double tolerance_ = 0;
};

}  // namespace superstep::reduction
