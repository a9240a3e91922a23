/// @file
/// Turns a failed CUDA call into an exception. For programs; launchers return status.
#pragma once
#include <cuda_runtime.h>

#include <stdexcept>
#include <string>

namespace superstep {

class CudaError : public std::runtime_error {
 public:
  CudaError(cudaError_t status, const std::string& doing)
      : std::runtime_error(doing + ": " + cudaGetErrorString(status) + " (" +
                           cudaGetErrorName(status) + ")"),
        status_(status) {}
  cudaError_t status() const { return status_; }

 private:
  cudaError_t status_;
};

inline void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Otherwise the next launch would get the blame.
  throw CudaError(status, doing);
}

}  // namespace superstep

#define SUPERSTEP_CHECK(call) ::superstep::check((call), #call)
