/// @file
/// Change from the previous rung: each load fetches 16 bytes instead of 4.
#include "../ladder.hpp"
#include "../split.cuh"
#include "support/block_reduce.cuh"
#include "support/try.hpp"

namespace superstep::reduction {
namespace {

// [begin kernel]
__global__ void vector_loads_kernel(Args p) {
  const size_t first = size_t{blockIdx.x} * kThreads + threadIdx.x;
  const size_t stride = size_t{gridDim.x} * kThreads;
  const Split split = split_at_16_bytes(p.in, p.n);
  const int4* packs = reinterpret_cast<const int4*>(p.in + split.head);
  Total sum = 0;
  for (size_t i = first; i < split.packs; i += stride) {
    const int4 v = packs[i];
    sum += cube(v.x) + cube(v.y) + cube(v.z) + cube(v.w);
  }
  if (first < split.head) sum += cube(p.in[first]);
  if (split.tail + first < p.n) sum += cube(p.in[split.tail + first]);

  sum = block_reduce<kThreads>(sum);
  if (threadIdx.x == 0) atomicAdd(p.total, sum);
}
// [end kernel]

}  // namespace

/// \~english Loads four integers at a time, and the unaligned ends one by one.
/// \~chinese 每次读取四个整数，未对齐的首尾部分逐个读取。
cudaError_t vector_loads(Args p, cudaStream_t stream) {
  // [begin launch]
  SUPERSTEP_TRY(cudaMemsetAsync(p.total, 0, sizeof(Total), stream));
  vector_loads_kernel<<<blocks_for(p.n / 4), kThreads, 0, stream>>>(p);
  return cudaGetLastError();
  // [end launch]
}

}  // namespace superstep::reduction
