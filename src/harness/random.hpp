/// @file
/// Random inputs that depend on the seed alone, whatever the standard library.
#pragma once
#include <cstdint>

namespace superstep::harness {

/// The SplitMix64 generator: fast enough to fill gigabytes for a benchmark.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t bits() {
    uint64_t x = state_ += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  /// From `low` up to, but not including, `high`.
  double real(double low, double high) {
    return low + (high - low) * 0x1p-53 * static_cast<int64_t>(bits() >> 11);
  }

  /// From `low` to `high`, both included.
  int integer(int low, int high) {
    const uint64_t count = int64_t{high} - low + 1;
    return static_cast<int>(low + static_cast<int64_t>((bits() >> 32) * count >> 32));
  }

 private:
  uint64_t state_;
};

}  // namespace superstep::harness
