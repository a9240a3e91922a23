/// @file
/// Change from the previous rung: 256 threads each sum one contiguous slice.
#include "../ladder.hpp"
#include "support/try.hpp"

namespace superstep::reduction {
namespace {

// [begin kernel]
__global__ void slices_kernel(Args p) {
  const size_t length = (p.n + kThreads - 1) / kThreads;  // Round up: lose nothing.
  const size_t first = threadIdx.x * length;
  const size_t end = first + length < p.n ? first + length : p.n;
  Total sum = 0;
  for (size_t i = first; i < end; ++i) sum += cube(p.in[i]);
  p.partials[threadIdx.x] = sum;
}
// [end kernel]

}  // namespace

/// \~english Gives each of one block's threads a contiguous slice.
/// \~chinese 只用一个线程块，每个线程处理一段连续的数据。
cudaError_t slices(Args p, cudaStream_t stream) {
  // [begin launch]
  slices_kernel<<<1, kThreads, 0, stream>>>(p);
  SUPERSTEP_TRY(cudaGetLastError());
  return add_partials(p, kThreads, stream);
  // [end launch]
}

}  // namespace superstep::reduction
