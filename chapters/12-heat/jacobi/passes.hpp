/// @file
/// Passes: launches that make several steps while crossing the plate's memory once.
#pragma once
#include <cstdint>

#include "ladder.hpp"

namespace superstep::jacobi {

/// Has a pass watch the tile around one point, and report 1 if every step moved it.
struct Witness {
  Report* report = nullptr;  // Null watches nothing.
  bool follows = false;      // If so, the pass does nothing when `report[-1]` is 0.
  int row = 0, col = 0;
};

template <class Real>
struct Pass {
  const Real* now;
  Real* next;
  int rows, cols, steps;
  Real tolerance;
  Witness witness;

  /// Whether every row of both arrays starts on a 16-byte boundary.
  bool is_aligned() const {
    const auto starts =
        reinterpret_cast<uintptr_t>(now) | reinterpret_cast<uintptr_t>(next);
    return (starts | cols * sizeof(Real)) % 16 == 0;
  }
};

/// What a device allows.
struct Device {
  int sms = 1;
  bool overlap = false;  // Whether a pass may start before the previous one ends.
};

cudaError_t describe_device(Device* device);

constexpr int kTileSteps = 16;  // The most steps that a pass of tiles makes.

/// Defined by the rung `register_tiles`. With a null `pass.next`, only the witness
/// runs.
template <class Real>
cudaError_t queue_tiles(Pass<Real> pass, Device device, cudaStream_t stream);

Rung register_tiles;

}  // namespace superstep::jacobi
