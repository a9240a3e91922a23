/// @file
/// The one way in which a rung is judged, by tests and benchmarks alike.
#pragma once
#include "harness/workload.hpp"

namespace superstep::harness {

/// Runs `launch` on poisoned outputs and checks them. Throws on a CUDA error.
Verdict verify_one_call(Problem& problem, const Launcher& launch);

/// Does that twice, because a rung that leaves its scratch space dirty is right only
/// the first time. A CUDA error becomes the verdict.
Verdict verify(Problem& problem, const Launcher& launch);

}  // namespace superstep::harness
