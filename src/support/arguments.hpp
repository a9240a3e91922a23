/// @file
/// Checks on the arrays that a public call is given.
#pragma once
#include <cstddef>
#include <cstdint>

namespace superstep::arguments {

constexpr size_t kMaxLength = size_t{1} << 40;  // Also catches a negative length.

template <class T>
bool is_usable(const T* pointer) {
  return pointer != nullptr && reinterpret_cast<uintptr_t>(pointer) % sizeof(T) == 0;
}

/// Whether `a[0..a_length)` and `b[0..b_length)` share a byte.
template <class A, class B>
bool overlap(const A* a, size_t a_length, const B* b, size_t b_length) {
  const auto a_start = reinterpret_cast<uintptr_t>(a);
  const auto b_start = reinterpret_cast<uintptr_t>(b);
  return a_length > 0 && b_length > 0 && a_start < b_start + b_length * sizeof(B) &&
         b_start < a_start + a_length * sizeof(A);
}

/// Whether both are usable as arrays of `length`, and share no byte.
template <class T>
bool are_separate(const T* a, const T* b, size_t length) {
  return is_usable(a) && is_usable(b) && !overlap(a, length, b, length);
}

}  // namespace superstep::arguments
