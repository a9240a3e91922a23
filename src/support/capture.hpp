/// @file
/// Whether work on a stream is going into a graph, and so will not run now.
#pragma once
#include <cuda_runtime.h>

#include "support/try.hpp"

namespace superstep {

inline cudaError_t is_capturing(cudaStream_t stream, bool* capturing) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  SUPERSTEP_TRY(cudaStreamIsCapturing(stream, &status));
  *capturing = status != cudaStreamCaptureStatusNone;
  return cudaSuccess;
}

/// For a call that waits or allocates, either of which would spoil a capture.
inline cudaError_t refuse_capture(cudaStream_t stream) {
  bool capturing = false;
  SUPERSTEP_TRY(is_capturing(stream, &capturing));
  return capturing ? cudaErrorStreamCaptureUnsupported : cudaSuccess;
}

}  // namespace superstep
