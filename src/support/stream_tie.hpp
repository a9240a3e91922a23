/// @file
/// Ties an object's workspace to the one stream that may use it.
#pragma once
#include <cuda_runtime.h>

#include <thread>

#include "support/capture.hpp"
#include "support/try.hpp"

namespace superstep {

class StreamTie {
 public:
  /// Refuses a stream that is being captured: set-up work would not run now.
  cudaError_t make(cudaStream_t stream) {
    stream_ = stream;
    SUPERSTEP_TRY(refuse_capture(stream));
    return cudaGetDevice(&device_);
  }

  /// Some handles name another stream on another thread or device.
  cudaError_t check() const {
    if (stream_ == cudaStreamPerThread && thread_ != std::this_thread::get_id()) {
      return cudaErrorInvalidResourceHandle;
    }
    int device = 0;
    SUPERSTEP_TRY(cudaGetDevice(&device));
    return device == device_ ? cudaSuccess : cudaErrorInvalidDevice;
  }

  cudaStream_t stream() const { return stream_; }

 private:
  cudaStream_t stream_ = nullptr;
  std::thread::id thread_ = std::this_thread::get_id();
  int device_ = 0;
};

}  // namespace superstep
