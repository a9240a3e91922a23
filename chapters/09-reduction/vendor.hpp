/// @file
/// The peers, behind the calls of `Reducer`: CUB, and cuBLAS for the dot product.
#pragma once
#include <cstdint>
#include <memory>

#include "support/handles.hpp"

struct cublasContext;

namespace superstep::reduction {

/// Does all set-up in its constructor, so that none of it is timed. Lengths are `int`,
/// which selects the peers' 32-bit offsets.
class Vendor {
 public:
  explicit Vendor(cudaStream_t stream);

  cudaError_t sum(const float* in, int n, float* out);
  cudaError_t sum(const double* in, int n, double* out);
  cudaError_t sum(const int* in, int n, std::int64_t* out);
  cudaError_t sum_of_cubes(const int* in, int n, std::int64_t* out);
  cudaError_t dot(const float* a, const float* b, int n, float* out);
  cudaError_t min(const float* in, int n, float* out);
  cudaError_t max(const float* in, int n, float* out);

 private:
  cudaStream_t stream_;
  size_t bytes_ = size_t{4} << 20;  // More than any of these calls asks for.
  DeviceArray<char> scratch_;
  std::shared_ptr<cublasContext> cublas_;
};

}  // namespace superstep::reduction
