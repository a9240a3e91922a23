/// @file
/// Device memory for code that reports a `cudaError_t` and must not throw.
#pragma once
#include <cuda_runtime.h>

#include "support/handles.hpp"

namespace superstep {

/// Hands `bytes` of new device memory to a `DeviceArray`, or leaves it as it was.
template <class T>
cudaError_t allocate(size_t bytes, std::unique_ptr<T, Release<cudaFree>>* owner) {
  void* memory = nullptr;
  if (const cudaError_t status = cudaMalloc(&memory, bytes); status != cudaSuccess) {
    cudaGetLastError();  // Otherwise the next launch would get the blame.
    return status;
  }
  owner->reset(static_cast<T*>(memory));
  return cudaSuccess;
}

}  // namespace superstep
