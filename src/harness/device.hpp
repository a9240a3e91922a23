/// @file
/// What the device under the harness can do.
#pragma once
#include <cuda_runtime.h>

#include <string>

#include "harness/verdict.hpp"

namespace superstep::harness {

#ifdef SUPERSTEP_EXECUTOR
constexpr bool kOnExecutor = true;
#else
constexpr bool kOnExecutor = false;
#endif

/// Why no kernel can run here, if none can.
Verdict why_no_device();

/// Whether `SUPERSTEP_REQUIRE_GPU` turns a missing GPU from a skip into a failure.
bool gpu_is_required();

/// The first unmet word of `needs`: `gpu` (not the executor), `sm_80` (that compute
/// capability or later) or `sm_90a` (exactly that one).
Verdict unmet_need(const std::string& needs);

/// An attribute of the current device.
int attribute(cudaDeviceAttr which);

/// 86 for compute capability 8.6.
int compute_capability();

/// `13.0` for 13000.
std::string version_name(int version);

}  // namespace superstep::harness
