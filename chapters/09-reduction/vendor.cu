/// @file
/// The peers as their documentation shows them.
// [needs gpu]
#include <cublas_v2.h>

#include <cub/cub.cuh>
#include <cuda/std/functional>

#include "ladder.hpp"
#include "vendor.hpp"

namespace superstep::reduction {
namespace {

#if CUB_VERSION >= 200400
using cub::DeviceReduce;
#else
// The CUB of early CUDA 12 toolkits has no TransformReduce: an iterator does the map.
struct DeviceReduce : cub::DeviceReduce {
  template <class Combine, class Map, class T>
  static cudaError_t TransformReduce(void* scratch, size_t bytes, const int* in, T* out,
                                     int n, Combine combine, Map map, T identity,
                                     cudaStream_t stream) {
    const cub::TransformInputIterator<T, Map, const int*> terms(in, map);
    return Reduce(scratch, bytes, terms, out, n, combine, identity, stream);
  }
};
#endif

cudaError_t as_cuda(cublasStatus_t status) {
  return status == CUBLAS_STATUS_SUCCESS ? cudaSuccess : cudaErrorUnknown;
}

}  // namespace

Vendor::Vendor(cudaStream_t stream)
    : stream_(stream), scratch_(make_device_array<char>(bytes_)) {
  cublasHandle_t handle = nullptr;
  SUPERSTEP_CHECK(as_cuda(cublasCreate(&handle)));
  cublas_.reset(handle, cublasDestroy);
  SUPERSTEP_CHECK(as_cuda(cublasSetStream(handle, stream)));
  SUPERSTEP_CHECK(as_cuda(cublasSetWorkspace(handle, scratch_.get(), bytes_)));
  // A result left on the device spares the call a wait.
  SUPERSTEP_CHECK(as_cuda(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE)));
}

// [begin cub]
struct Cube {
  __host__ __device__ std::int64_t operator()(int x) const { return cube(x); }
};

cudaError_t Vendor::sum_of_cubes(const int* in, int n, std::int64_t* out) {
  return DeviceReduce::TransformReduce(scratch_.get(), bytes_, in, out, n,
                                       cuda::std::plus<>{}, Cube{}, std::int64_t{0},
                                       stream_);
}

cudaError_t Vendor::sum(const float* in, int n, float* out) {
  return DeviceReduce::Sum(scratch_.get(), bytes_, in, out, n, stream_);
}
// [end cub]

cudaError_t Vendor::sum(const double* in, int n, double* out) {
  return DeviceReduce::Sum(scratch_.get(), bytes_, in, out, n, stream_);
}

cudaError_t Vendor::sum(const int* in, int n, std::int64_t* out) {
  return DeviceReduce::Sum(scratch_.get(), bytes_, in, out, n, stream_);
}

cudaError_t Vendor::dot(const float* a, const float* b, int n, float* out) {
  return as_cuda(cublasSdot(cublas_.get(), n, a, 1, b, 1, out));
}

cudaError_t Vendor::min(const float* in, int n, float* out) {
  return DeviceReduce::Min(scratch_.get(), bytes_, in, out, n, stream_);
}

cudaError_t Vendor::max(const float* in, int n, float* out) {
  return DeviceReduce::Max(scratch_.get(), bytes_, in, out, n, stream_);
}

}  // namespace superstep::reduction
