/// @file
/// Change from the previous rung: neighbouring threads read neighbouring elements.
#include "../ladder.hpp"
#include "support/try.hpp"

namespace superstep::reduction {
namespace {

// [begin kernel]
__global__ void cyclic_kernel(Args p) {
  Total sum = 0;
  for (size_t i = threadIdx.x; i < p.n; i += kThreads) sum += cube(p.in[i]);
  p.partials[threadIdx.x] = sum;
}
// [end kernel]

}  // namespace

/// \~english Deals the elements to one block's threads in turn, so that loads coalesce.
/// \~chinese 把元素轮流分给一个线程块中的各个线程，形成合并访问。
cudaError_t cyclic(Args p, cudaStream_t stream) {
  // [begin launch]
  cyclic_kernel<<<1, kThreads, 0, stream>>>(p);
  SUPERSTEP_TRY(cudaGetLastError());
  return add_partials(p, kThreads, stream);
  // [end launch]
}

}  // namespace superstep::reduction
