#include "harness/bench/evict.hpp"
#include "harness/device.hpp"

namespace superstep::harness {
namespace {

__global__ void read_kernel(unsigned* zeros, size_t words) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  // The store never happens, but it keeps the compiler from dropping the load.
  if (i < words && zeros[i] != 0) zeros[i] = 0;
}

}  // namespace

Evictor::Evictor()
    : words_(attribute(cudaDevAttrL2CacheSize)),  // Four times the cache, in bytes.
      zeros_(make_device_array<unsigned>(words_)) {
  SUPERSTEP_CHECK(cudaMemset(zeros_.get(), 0, words_ * sizeof(unsigned)));
  SUPERSTEP_CHECK(cudaDeviceSynchronize());
}

void Evictor::evict(cudaStream_t stream) {
  read_kernel<<<words_ / 256 + 1, 256, 0, stream>>>(zeros_.get(), words_);
  check(cudaGetLastError(), "emptying the cache");
}

}  // namespace superstep::harness
