/// @file
/// What the API's functions have in common.
#pragma once

#include "cuda_runtime.h"
#include "runtime/timeline.hpp"

namespace simt {

inline constinit thread_local cudaError_t last_error = cudaSuccess;

constexpr const char* kOutsideSubset = "outside the CPU executor's subset";

void require_host(Site site);

/// Runs `body(site)` as an API call: one at a time, and remembering a failure.
/// It must be inlined, so that the site is that of the API function's caller.
template <class Body>
__attribute__((always_inline)) inline cudaError_t api_call(const Body& body) {
  const Site site = SIMT_CALLER;
  require_host(site);
  const std::scoped_lock lock(api_mutex());
  const cudaError_t status = body(site);
  if (status != cudaSuccess) last_error = status;
  return status;
}

/// Stores a call's result through the pointer that it was given.
template <class T, class Value>
cudaError_t give(T* out, const Value& value) {
  if (out == nullptr) return cudaErrorInvalidValue;
  *out = value;
  return cudaSuccess;
}

/// The stream behind a handle, ready for its next operation; null if there is none.
Stream* stream_for(cudaStream_t handle);
void destroy_streams_and_events();

const cudaDeviceProp& device_properties();

/// The record behind a kernel's address; null if the address is.
Kernel* record_of(KernelPointer kernel);
/// The most shared memory that a block of this kernel may have, in bytes.
size_t shared_limit(const Kernel& kernel);

/// Notes that the program has seen any launch error, so that none is warned of at exit.
void acknowledge_launch_error();

}  // namespace simt
