/// @file
/// The second launch of the rungs that leave one partial sum per thread.
#include "ladder.hpp"

namespace superstep::reduction {
namespace {

// [begin kernel]
__global__ void add_partials_kernel(Args p, size_t count) {
  Total sum = 0;
  for (size_t i = 0; i < count; ++i) sum += p.partials[i];
  *p.total = sum;
}
// [end kernel]

}  // namespace

cudaError_t add_partials(Args p, size_t count, cudaStream_t stream) {
  add_partials_kernel<<<1, 1, 0, stream>>>(p, count);
  return cudaGetLastError();
}

}  // namespace superstep::reduction
