/// @file
/// Finds data races between threads, whether or not this schedule shows their effect.
///
/// Two accesses to the same byte race if one of them writes and nothing orders them:
/// no barrier, warp operation, fence-and-flag pair or stream. These are let pass:
///  - atomics among themselves, and volatile accesses that act as flags;
///  - stores of the same value, as in `if (found) *flag = 1`;
///  - the plain load that starts an atomicCAS loop or guards an atomicMin or atomicMax.
///
/// The last two show only after the access, so until the thread's next access or pause
/// the conflict is held as the grid's `suspect`.
#pragma once

#include "runtime/grid.hpp"

namespace simt {

/// Checks an access against the earlier ones in these cells, in every way there is.
void check_race_fully(Thread& thread, Allocation& allocation, Address address,
                      size_t bytes, Kind kind, Site site);

/// Checks an access, and remembers it.
inline void check_race(Thread& thread, Allocation& allocation, Address address,
                       size_t bytes, Kind kind, Site site) {
  const Grid& grid = *thread.grid;
  const std::span<Cell> cells =
      allocation.shadow.cells(address - allocation.base, bytes, site);
  // Nearly every load and store meets only accesses from before the last barrier or
  // from an earlier launch, and needs no more than this.
  const Epoch floor = allocation.space == Space::kShared ? 0 : grid.block_start;
  const auto is_past = [&](const Access& access) {
    const Epoch epoch = access.epoch();
    return epoch < grid.rivals.settled ||
           (epoch >= floor &&
            (epoch < grid.barrier || access.thread() == thread.index));
  };
  Cell& cell = cells.front();
  if (!is_strong(kind) && cells.size() == 1 && is_past(cell.writer)) {
    const Access access = Access::make(thread.index, kind, site);
    const bool has_atomics =
        is_write(cell.others[0].kind()) || is_write(cell.others[1].kind());
    if (kind == Kind::kRead && !has_atomics && grid.rivals.kernels.empty()) {
      cell.others[is_past(cell.others[0]) ? 0 : 1] = access;
      return;
    }
    if (kind == Kind::kWrite && is_past(cell.others[0]) && is_past(cell.others[1])) {
      cell = {access, {}};
      return;
    }
  }
  check_race_fully(thread, allocation, address, bytes, kind, site);
}

void judge_suspect(Grid& grid);
inline void settle_suspect(Grid& grid) {
  if (grid.suspect) judge_suspect(grid);
}

/// Notes that the thread's load of this address only prepared a conditional atomic.
void excuse_peek(const Thread& thread, Address address);

/// The effects of a barrier, of a warp operation and of a fence.
void order_block(Grid& grid);
void order_lanes(Grid& grid, Warp& warp, Mask lanes, bool orders_stores);
void fence(Thread& thread, Scope scope);

/// Whether an earlier access happens before whatever the thread does next.
bool is_ordered(Thread& thread, Access earlier, Space space);
bool is_ordered_without_fences(Thread& thread, Access earlier, Space space);

/// Passes knowledge between the thread and the address of a strong access.
void exchange_knowledge(Thread& thread, Address address, Kind kind);

}  // namespace simt
