/// @file
/// The one way in which a rung is judged, by tests and benchmarks alike.
#pragma once
#include "harness/workload.hpp"

namespace superstep::harness {

/// Runs `launch` on poisoned outputs and checks them. It does so twice, because a
/// rung that leaves its scratch space dirty is right only the first time.
Verdict verify(Problem& problem, const Launcher& launch);

}  // namespace superstep::harness
