/// @file
/// What the last rung can compute. An operation maps each element to a term, and
/// combines terms.
#pragma once
#include <cuda_runtime.h>

#include <cstdint>
#include <limits>
#include <type_traits>

namespace superstep::reduction {

// [begin sums]
template <class T>
struct Adding {
  static constexpr bool kFloat = std::is_floating_point_v<T>;
  using Input = T;
  // A short run of terms is added as `Term`, and the runs as `Partial`. Integers are
  // unsigned here, because only unsigned overflow is defined.
  using Term = std::conditional_t<kFloat, T, unsigned long long>;
  using Partial = std::conditional_t<kFloat, double, unsigned long long>;
  using Output = Term;
  static constexpr Partial kIdentity = 0;
  static constexpr int kInputs = 1;

  template <class U>
  __device__ U operator()(U a, U b) const {
    return a + b;
  }
};

template <class T>
struct Sum : Adding<T> {
  using typename Adding<T>::Term;
  __device__ static Term term(T x, T) { return x; }
};

template <class T>
struct Cubes : Adding<T> {
  using typename Adding<T>::Term;
  __device__ static Term term(T x, T) { return Term(x) * Term(x) * Term(x); }
};

template <class T>
struct Dot : Adding<T> {
  using typename Adding<T>::Term;
  static constexpr int kInputs = 2;
  __device__ static Term term(T x, T y) { return Term(x) * Term(y); }
};
// [end sums]

// [begin extremes]
template <class T, bool kLeast>
struct Extreme {
  using Input = T;
  using Term = T;
  using Partial = T;
  using Output = T;
  using Limits = std::numeric_limits<T>;
  static constexpr T kTop = Limits::has_infinity ? Limits::infinity() : Limits::max();
  static constexpr T kBottom = Limits::has_infinity ? -kTop : Limits::lowest();
  static constexpr T kIdentity = kLeast ? kTop : kBottom;
  static constexpr int kInputs = 1;

  __device__ static T term(T x, T) { return x; }
  __device__ T operator()(T a, T b) const {
    // A NaN wins from either side, as in a sum.
    const bool b_is_nan = b != b;  // NOLINT(misc-redundant-expression)
    return (kLeast ? b < a : b > a) || b_is_nan ? b : a;
  }
};

template <class T>
using Min = Extreme<T, true>;
template <class T>
using Max = Extreme<T, false>;
// [end extremes]

}  // namespace superstep::reduction

/// Applies `X` to each element type that the library takes.
#define SUPERSTEP_REDUCTION_TYPES(X) X(float) X(double) X(std::int32_t) X(std::uint32_t)
