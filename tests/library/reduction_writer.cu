#include "reduction_writer.hpp"
#include "support/overlap.cuh"

namespace superstep {
namespace {

__global__ void fill_late_kernel(int* data, size_t n, int value) {
  let_next_kernel_start();
#if __CUDA_ARCH__ >= 700
  __nanosleep(50'000);
#endif
  const size_t stride = size_t{gridDim.x} * blockDim.x;
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
    data[i] = value;
  }
}

}  // namespace

cudaError_t fill_late(int* data, size_t n, int value, cudaStream_t stream) {
  fill_late_kernel<<<32, 256, 0, stream>>>(data, n, value);
  return cudaGetLastError();
}

}  // namespace superstep
