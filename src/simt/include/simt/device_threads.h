/// @file
/// Device side: where a thread is, and how it meets the others.
#pragma once

#include "vector_types.h"
#include "wrapper.h"

namespace simt {

struct Coordinates {
  uint3 thread, block;
  dim3 block_size, grid_size;
};
/// Of the thread that is running.
extern Coordinates coordinates;

enum class WarpOp {
  kSync,
  kActiveMask,
  kShuffle,
  kShuffleUp,
  kShuffleDown,
  kShuffleXor,
  kBallot,
  kAll,
  kMatch
};

/// Waits for the lanes in `mask`, and returns this lane's result.
unsigned long long meet_warp(WarpOp op, unsigned mask, unsigned long long value = 0,
                             int operand = 0, int width = 32);

struct BarrierVotes {
  int yes, no;
};
BarrierVotes meet_block(int vote);

/// A value as the bits that travel between lanes.
template <class T>
union Bits {
  unsigned long long bits;
  T value;
};

template <class T>
SIMT_WRAPPER unsigned long long to_bits(T value) {
  static_assert(sizeof(T) <= sizeof(unsigned long long));
  Bits<T> both{0};
  both.value = value;
  return both.bits;
}

}  // namespace simt

#ifdef __CUDACC__
static constexpr const uint3& threadIdx = simt::coordinates.thread;
static constexpr const uint3& blockIdx = simt::coordinates.block;
static constexpr const dim3& blockDim = simt::coordinates.block_size;
static constexpr const dim3& gridDim = simt::coordinates.grid_size;
constexpr int warpSize = 32;

SIMT_WRAPPER void __syncthreads() { simt::meet_block(0); }
SIMT_WRAPPER int __syncthreads_count(int vote) { return simt::meet_block(vote).yes; }
SIMT_WRAPPER int __syncthreads_and(int vote) { return simt::meet_block(vote).no == 0; }
SIMT_WRAPPER int __syncthreads_or(int vote) { return simt::meet_block(vote).yes != 0; }

SIMT_WRAPPER void __syncwarp(unsigned mask = 0xffffffff) {
  simt::meet_warp(simt::WarpOp::kSync, mask);
}
SIMT_WRAPPER unsigned __activemask() {
  return simt::meet_warp(simt::WarpOp::kActiveMask, 0xffffffff);
}
SIMT_WRAPPER unsigned __ballot_sync(unsigned mask, int vote) {
  return simt::meet_warp(simt::WarpOp::kBallot, mask, vote != 0);
}
SIMT_WRAPPER int __any_sync(unsigned mask, int vote) {
  return __ballot_sync(mask, vote) != 0;
}
SIMT_WRAPPER int __all_sync(unsigned mask, int vote) {
  return simt::meet_warp(simt::WarpOp::kAll, mask, vote != 0);
}
template <class T>
SIMT_WRAPPER unsigned __match_any_sync(unsigned mask, T value) {
  return simt::meet_warp(simt::WarpOp::kMatch, mask, simt::to_bits(value));
}

// `+value` promotes small integers, as CUDA's overloads do.
#define SIMT_SHUFFLE(name, op)                                                      \
  template <class T>                                                                \
  SIMT_WRAPPER auto name(unsigned mask, T value, int operand, int width = warpSize) \
      ->decltype(+value) {                                                          \
    const auto bits = simt::to_bits(+value);                                        \
    return simt::Bits<decltype(+value)>{                                            \
        simt::meet_warp(op, mask, bits, operand, width)}                            \
        .value;                                                                     \
  }
SIMT_SHUFFLE(__shfl_sync, simt::WarpOp::kShuffle)
SIMT_SHUFFLE(__shfl_up_sync, simt::WarpOp::kShuffleUp)
SIMT_SHUFFLE(__shfl_down_sync, simt::WarpOp::kShuffleDown)
SIMT_SHUFFLE(__shfl_xor_sync, simt::WarpOp::kShuffleXor)
#undef SIMT_SHUFFLE
#endif

/// Nanoseconds of the host's clock; the executor's nominal clock rate is 1 GHz.
long long clock64();
void __nanosleep(unsigned nanoseconds);
[[noreturn]] void __trap();
