/// @file
/// A row of the plate spread over a warp's registers, and one step on such rows.
#pragma once
#include <cuda_runtime.h>

#include "stencil.hpp"

namespace superstep::jacobi {

constexpr int kCells = 4;            // Adjacent columns that one lane holds.
constexpr int kStrip = 32 * kCells;  // Columns that one warp holds.

template <class Real>
struct alignas(16) Row {
  Real at[kCells];
};

// `room` counts the columns from the address to the plate's right edge.
template <bool kAligned, class Real>
__device__ Row<Real> load(const Real* from, int room) {
  if (kAligned && room >= kCells) return *reinterpret_cast<const Row<Real>*>(from);
  Row<Real> row;
  for (int j = 0; j < kCells; ++j) row.at[j] = j < room ? from[j] : 0;
  return row;
}

template <bool kAligned, class Real>
__device__ void store(Real* to, int room, const Row<Real>& row) {
  if (kAligned && room >= kCells) {
    *reinterpret_cast<Row<Real>*>(to) = row;
  } else {
    for (int j = 0; j < kCells; ++j) {
      if (j < room) to[j] = row.at[j];
    }
  }
}

// [begin level]
// One time level: it takes in row y, and gives out row y - 1 one step later.
// North + west of a point is south + east of the point above it and to its left, so
// each such pair is added once and used twice.
template <class Real>
struct Level {
  Row<Real> middle, north_west;

  __device__ Row<Real> push(const Row<Real>& south) {
    const Real west = __shfl_up_sync(0xffffffff, south.at[kCells - 1], 1);
    const Real east = __shfl_down_sync(0xffffffff, middle.at[0], 1);
    Real pair[kCells + 1];
    pair[0] = middle.at[0] + west;
    for (int j = 1; j < kCells; ++j) pair[j] = middle.at[j] + south.at[j - 1];
    pair[kCells] = south.at[kCells - 1] + east;

    Row<Real> next;
    for (int j = 0; j < kCells; ++j) {
      next.at[j] = quarter(north_west.at[j] + pair[j + 1]);
      north_west.at[j] = pair[j];
    }
    middle = south;
    return next;
  }
};
// [end level]

/// How many windows of `width`, overlapping by two halos, cover `length` points.
__host__ __device__ constexpr int windows(int length, int width, int halo) {
  return length <= width ? 1 : (length - 2 * halo - 1) / (width - 2 * halo) + 1;
}

/// Whether `at` is unspoilt in the window at `start`. A fixed edge spoils nothing.
__device__ inline bool is_kept(int at, int start, int width, int halo, int length) {
  return (at >= start + halo || start == 0) && at < length &&
         (at < start + width - halo || start + width >= length);
}

}  // namespace superstep::jacobi
