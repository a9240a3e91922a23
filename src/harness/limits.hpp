/// @file
/// Speeds that the hardware cannot reach. A result beyond them is a timing mistake.
#pragma once
#include <cstdint>

#include "harness/workload.hpp"

namespace superstep::harness {

/// The memory's pin rate: two transfers per clock across the whole bus.
inline int64_t peak_bytes_per_second() {
  return int64_t{2000} * attribute(cudaDevAttrMemoryClockRate) *
         attribute(cudaDevAttrGlobalMemoryBusWidth) / 8;
}

/// `peak` is 0 on a device that does not report its memory clock.
inline Verdict check_possible(Cost cost, double seconds, double peak) {
  if (!(seconds > 0)) return "the call took no time";
  if (peak == 0 || cost.bytes / seconds <= peak) return {};
  return "it seems to move " + std::to_string(cost.bytes / seconds / 1e9) +
         " GB/s, but the memory's limit is " + std::to_string(peak / 1e9);
}

}  // namespace superstep::harness
