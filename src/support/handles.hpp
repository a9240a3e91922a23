/// @file
/// Owners of device memory, streams and events. The makers throw `CudaError`.
#pragma once
#include <cuda_runtime.h>

#include <memory>
#include <type_traits>

#include "support/check.hpp"

namespace superstep {

template <auto kRelease>
struct Release {
  template <class Handle>
  void operator()(Handle handle) const {
    kRelease(handle);
  }
};

template <class Handle, auto kRelease>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, Release<kRelease>>;

template <class T>
using DeviceArray = Owner<T*, cudaFree>;
using Stream = Owner<cudaStream_t, cudaStreamDestroy>;
using Event = Owner<cudaEvent_t, cudaEventDestroy>;

template <class T>
DeviceArray<T> make_device_array(size_t count) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, count * sizeof(T)), "allocating device memory");
  return DeviceArray<T>(static_cast<T*>(memory));
}

/// A stream that is not ordered against the default stream.
inline Stream make_stream() {
  cudaStream_t stream = nullptr;
  SUPERSTEP_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return Stream(stream);
}

inline Event make_event() {
  cudaEvent_t event = nullptr;
  SUPERSTEP_CHECK(cudaEventCreate(&event));
  return Event(event);
}

}  // namespace superstep
