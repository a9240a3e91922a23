/// @file
/// One call of each rung, for a profiler to watch.
#pragma once
#include "harness/workload.hpp"

namespace superstep::harness {

/// Each call lies in an NVTX range named `WORKLOAD/RUNG/CASE`, in the default domain.
/// Throws if a result is wrong.
void call_each_once(const Workload& workload, const Case& shape);

}  // namespace superstep::harness
