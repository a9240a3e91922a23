/// @file
/// Turns a kernel that would hang or crash into a report.
#pragma once

#include "runtime/grid.hpp"

namespace simt {

/// How many basic blocks a thread runs before the others of its block get a turn.
constexpr int kFuel = 4096;

/// Checks that the block is getting somewhere, then lets its other threads run.
/// `frame` is the lowest stack address that the thread's own code uses.
void refuel(Thread& thread, Site site, const void* frame);

/// Makes a fatal signal inside a kernel on this host thread give a report.
void catch_crashes();

}  // namespace simt
