/// @file
/// The CPU's loop, moved to the GPU unchanged.
// [takes size <= 1 << 20]
#include "../ladder.hpp"

namespace superstep::reduction {
namespace {

// [begin kernel]
__global__ void one_thread_kernel(Args p) {
  Total sum = 0;
  for (size_t i = 0; i < p.n; ++i) sum += cube(p.in[i]);
  *p.total = sum;
}
// [end kernel]

}  // namespace

/// \~english Sums with a single GPU thread.
/// \~chinese 只用一个 GPU 线程求和。
cudaError_t one_thread(Args p, cudaStream_t stream) {
  // [begin launch]
  one_thread_kernel<<<1, 1, 0, stream>>>(p);
  return cudaGetLastError();
  // [end launch]
}

}  // namespace superstep::reduction
