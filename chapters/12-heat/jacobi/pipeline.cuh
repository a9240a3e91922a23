/// @file
/// One warp advances one strip of the plate by several steps, in registers.
#pragma once
#include <cuda_runtime.h>

#include <type_traits>

#include "level.cuh"
#include "passes.hpp"
#include "support/async_copy.cuh"

namespace superstep::jacobi {

/// Steps in a pass. Each takes eight values of a lane's registers, and spoils one more
/// column on each side of a strip. So this is also the halo, in whole lanes.
template <class Real>
constexpr int kDepthOf = sizeof(Real) == 4 ? 16 : 12;

/// Rows that go through the levels together.
template <class Real>
constexpr int kGroupOf = sizeof(Real) == 4 ? 4 : 2;

constexpr int kSlots =
    3;  // Groups in shared memory: one in use, the rest on their way.
template <class Real>
using Ring = Row<Real>[kSlots * kGroupOf<Real>][32];

// [begin feed]
// Brings a strip's rows into shared memory, well ahead of their use. The levels
// leave no registers for loads to wait in.
template <class Real, int kGroup, bool kAligned>
struct Feed {
  using Piece = std::conditional_t<kAligned, int4, Real>;
  static constexpr int kPerPiece = sizeof(Piece) / sizeof(Real);

  Row<Real> (*ring)[32];  // kSlots groups of kGroup rows.
  const Real* from;       // This lane's first piece of the next row to fetch.
  int rows_left, pitch;
  int room;  // Columns from that piece to the plate's right edge.
  int slot = 0;

  // Starts the next group on its way to `slot`.
  template <bool kEdge>
  __device__ void request() {
#pragma unroll
    for (int k = 0; k < kGroup; ++k, --rows_left, from += pitch) {
      Piece* to = reinterpret_cast<Piece*>(ring[slot * kGroup + k]) + threadIdx.x;
#pragma unroll
      for (int j = 0; j < kStrip; j += 32 * kPerPiece, to += 32) {
        if (rows_left <= 0 || (kEdge && j >= room)) continue;
        start_copy(to, reinterpret_cast<const Piece*>(from + j));
      }
    }
    close_copy_group();
    slot = slot == kSlots - 1 ? 0 : slot + 1;
  }

  // Waits for the oldest group, and asks for another. Returns the group's rows.
  template <bool kEdge>
  __device__ auto next_group() {
    wait_for_copies<kSlots - 2>();
    __syncwarp();  // All lanes' copies are here, and all have read the slot to refill.
    request<kEdge>();
    return ring + slot * kGroup;
  }
};
// [end feed]

/// A warp's work: rows `top` to `bottom` of the strip that starts at column `left`.
struct Task {
  int left, top, bottom;
};

enum class Role {
  kInner,  // Far from every edge, so it tests nothing.
  kSide,   // Holds the plate's left or right edge fixed.
  kBand,   // Holds any edge fixed.
};

template <bool kAligned, Role kRole, class Real>
__device__ void stream_strip(const Pass<Real>& p, Task task, Ring<Real>& ring) {
  constexpr bool kEdge = kRole != Role::kInner;
  constexpr int kDepth = kDepthOf<Real>, kGroup = kGroupOf<Real>;
  const int x = task.left + threadIdx.x * kCells, room = p.cols - x;
  const bool kept = is_kept(x, task.left, kStrip, kDepth, p.cols);
  bool fixed[kCells];
  for (int j = 0; j < kCells; ++j) fixed[j] = kEdge && (x + j == 0 || j >= room - 1);

  const int first = max(task.top - kDepth, 0), end = task.bottom + kDepth;
  using RowFeed = Feed<Real, kGroup, kAligned>;
  const int piece = task.left + threadIdx.x * RowFeed::kPerPiece;
  RowFeed feed{ring, p.now + ptrdiff_t{first} * p.cols + piece,
               min(end, p.rows) - first, p.cols, p.cols - piece};
  for (int i = 1; i < kSlots; ++i) feed.template request<kEdge>();
  Real* to = p.next + ptrdiff_t{first - kDepth} * p.cols + x;

  // [begin stream]
  Level<Real> levels[kDepth] = {};
#pragma unroll 1
  for (int base = first; base < end; base += kGroup) {
    const auto group = feed.template next_group<kEdge>();
    Row<Real> rows[kGroup];
    // Row k runs k levels behind row 0. In this order each value can be born in the
    // register where it must stay, and the rows' additions overlap.
#pragma unroll
    for (int front = 0; front < kDepth + kGroup - 1; ++front) {
#pragma unroll
      for (int k = 0; k < kGroup; ++k) {
        const int t = front - k, y = base + k - t - 1;  // Level t gives out row y.
        if (t < 0 || t >= kDepth) continue;
        if (t == 0) rows[k] = group[k][threadIdx.x];
        const Row<Real> before = levels[t].middle;
        rows[k] = levels[t].push(rows[k]);

        // `&` and `|`, because a branch among the levels would cost far more.
        const bool held = (kRole == Role::kBand) & ((y <= 0) | (y >= p.rows - 1));
        for (int j = 0; j < kCells; ++j) {
          rows[k].at[j] = held | fixed[j] ? before.at[j] : rows[k].at[j];
        }
        if (t < kDepth - 1) continue;
        const bool mine = kept & (y >= task.top) & (y < task.bottom);
        if (mine) store<kAligned>(to, kEdge ? room : kCells, rows[k]);
        to += p.cols;
      }
    }
  }
  // [end stream]
}

}  // namespace superstep::jacobi
