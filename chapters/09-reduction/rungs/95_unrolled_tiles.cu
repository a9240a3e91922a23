/// @file
/// Change from the previous rung: large blocks issue two loads per thread before using
/// either, on a grid that fits the card. The operation is a template parameter.
#include <cstring>

#include "../ladder.hpp"
#include "../reduce.hpp"
#include "../split.cuh"
#include "support/block_reduce.cuh"
#include "support/overlap.cuh"
#include "support/ticket.cuh"
#include "support/try.hpp"

namespace superstep::reduction {
namespace {

constexpr int kBlock = 1024;  // Few large blocks queue less at the ticket counter.
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
constexpr int kBlocksPerSm = 2;  // These SMs hold 2048 threads, at 32 registers each.
#else
constexpr int kBlocksPerSm = 1;
#endif

// A tile is the packs that a block takes in one step: 32 bytes for each thread.
template <class Op>
constexpr int kPacksPerThread = 2 / Op::kInputs;
template <class Op>
constexpr size_t kTile = size_t{kBlock} * kPacksPerThread<Op>;

// [begin pack]
template <class T>
struct Pack {
  static constexpr int kSize = 16 / sizeof(T);
  T item[kSize];
};

// The data is read once, so `__ldcs` marks it as the first to leave the caches.
template <class T>
__device__ Pack<T> load_aligned(const T* address) {
  const int4 bits = __ldcs(reinterpret_cast<const int4*>(address));
  Pack<T> pack;
  memcpy(&pack, &bits, sizeof pack);
  return pack;
}

// Packs are aligned to the first input. A second input may sit anywhere.
template <class T>
__device__ Pack<T> load_anywhere(const T* address) {
  if (reinterpret_cast<uintptr_t>(address) % 16 == 0) return load_aligned(address);
  Pack<T> pack;
  for (int k = 0; k < Pack<T>::kSize; ++k) pack.item[k] = address[k];
  return pack;
}

// Combines the terms of the pack that starts at element `at`.
template <class Op>
__device__ typename Op::Term pack_at(const Job<Op>& job, size_t at) {
  const auto a = load_aligned(job.a + at);
  const auto b = Op::kInputs == 2 ? load_anywhere(job.b + at) : a;
  auto run = Op::term(a.item[0], b.item[0]);
  for (int k = 1; k < a.kSize; ++k) run = Op{}(run, Op::term(a.item[k], b.item[k]));
  return run;
}
// [end pack]

template <class Op>
__device__ typename Op::Term element_at(const Job<Op>& job, size_t at) {
  return Op::term(job.a[at], Op::kInputs == 2 ? job.b[at] : job.a[at]);
}

// [begin partials]
// One warp combines every block's result into lane 0, always in the same order.
template <class Op>
__device__ typename Op::Partial combine_partials(const Job<Op>& job) {
  constexpr int kBatch = 9;  // Loads in flight per lane: one batch covers an H100 wave.
  typename Op::Partial value = Op::kIdentity, batch[kBatch];
  for (unsigned first = threadIdx.x; first < gridDim.x; first += 32 * kBatch) {
    for (int k = 0; k < kBatch; ++k) {
      const unsigned block = first + 32 * k;
      batch[k] = block < gridDim.x ? job.partials[block] : Op::kIdentity;
    }
    for (int k = 0; k < kBatch; ++k) value = Op{}(value, batch[k]);
  }
  return warp_reduce<32>(value, Op{});
}
// [end partials]

// [begin kernel]
template <class Op>
__global__ __launch_bounds__(kBlock, kBlocksPerSm) void reduce_kernel(Job<Op> job) {
  using Partial = typename Op::Partial;
  constexpr size_t kSize = Pack<typename Op::Input>::kSize;
  constexpr size_t kApart = kBlock * kSize;  // Between the packs of one thread.
  constexpr int kPacks = kPacksPerThread<Op>;
  const Op combine;
  const Split split = split_at_16_bytes(job.a, job.n);
  size_t at = split.head + (blockIdx.x * kTile<Op> + threadIdx.x) * kSize;

  // [begin overlap]
  // The previous kernel may still be running: until the wait, only prefetch.
  for (int k = 0; k < kPacks; ++k) {
    const size_t ahead = at + k * kApart;
    if (ahead < split.tail) prefetch_to_l2(job.a + ahead);
    if (ahead < split.tail && Op::kInputs == 2) prefetch_to_l2(job.b + ahead);
  }
  wait_for_previous_kernel();
  // [end overlap]

  // [begin stream]
  Partial value = Op::kIdentity;
  if (blockIdx.x == 0) {  // The elements outside any pack.
    const size_t front = threadIdx.x, back = split.tail + threadIdx.x;
    if (front < split.head) value = combine(value, Partial(element_at(job, front)));
    if (back < job.n) value = combine(value, Partial(element_at(job, back)));
  }
  const size_t stride = gridDim.x * kTile<Op> * kSize;
  for (; at + (kPacks - 1) * kApart < split.tail; at += stride) {
    auto run = pack_at(job, at);  // No test between the loads: they travel together.
    for (int k = 1; k < kPacks; ++k) run = combine(run, pack_at(job, at + k * kApart));
    value = combine(value, Partial(run));
  }
  for (; at < split.tail; at += kApart) {  // The last tile may be short.
    value = combine(value, Partial(pack_at(job, at)));
  }
  // [end stream]

  // [begin finish]
  let_next_kernel_start();  // Any sooner, and waiting blocks would crowd the SMs.
  value = block_reduce<kBlock>(value, combine);
  if (threadIdx.x >= 32) return;  // One warp does the rest, and needs no barrier.
  if (gridDim.x > 1) {
    bool is_last = false;
    if (threadIdx.x == 0) {
      job.partials[blockIdx.x] = value;
      is_last = take_last_ticket(job.ticket);
    }
    __syncwarp();  // The other lanes read the partials only after lane 0's ticket.
    if (!__any_sync(0xffffffff, is_last)) return;
    value = combine_partials(job);
  }
  if (threadIdx.x == 0) *job.out = static_cast<typename Op::Output>(value);
  // [end finish]
}
// [end kernel]

cudaError_t count_resident_blocks(unsigned* blocks) {
  int device = 0, sms = 0, threads = 0;
  SUPERSTEP_TRY(cudaGetDevice(&device));
  SUPERSTEP_TRY(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, device));
  SUPERSTEP_TRY(
      cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerMultiProcessor, device));
  *blocks = sms * (threads / kBlock);
  return cudaSuccess;
}

}  // namespace

cudaError_t make_plan(Plan* plan) {
  SUPERSTEP_TRY(count_resident_blocks(&plan->resident_blocks));
  return can_overlap(reduce_kernel<Sum<float>>, &plan->overlap);
}

// [begin launch]
template <class Op>
cudaError_t reduce(Job<Op> job, Plan plan, cudaStream_t stream) {
  const size_t tiles =
      (split_at_16_bytes(job.a, job.n).packs + kTile<Op> - 1) / kTile<Op>;
  // One wave of blocks, until each would have so many tiles that the SMs drift apart.
  // Then several waves let the faster SMs take more of the work.
  const size_t waves = std::clamp<size_t>(tiles / plan.resident_blocks / 28, 1, 4);
  const size_t most = std::min<size_t>(waves * plan.resident_blocks, kMaxReduceBlocks);
  const unsigned blocks = std::clamp<size_t>(tiles, 1, most);
  return launch(reduce_kernel<Op>, blocks, kBlock, plan.overlap, stream, job);
}
// [end launch]

#define INSTANTIATE(T)                                            \
  template cudaError_t reduce(Job<Sum<T>>, Plan, cudaStream_t);   \
  template cudaError_t reduce(Job<Cubes<T>>, Plan, cudaStream_t); \
  template cudaError_t reduce(Job<Dot<T>>, Plan, cudaStream_t);   \
  template cudaError_t reduce(Job<Min<T>>, Plan, cudaStream_t);   \
  template cudaError_t reduce(Job<Max<T>>, Plan, cudaStream_t);
SUPERSTEP_REDUCTION_TYPES(INSTANTIATE)

/// \~english Runs the library's kernel on the sum of cubes, with an ordinary launch.
/// \~chinese 用库的核函数计算立方和，采用普通的启动方式。
cudaError_t unrolled_tiles(Args p, cudaStream_t stream) {
  Plan plan;
  SUPERSTEP_TRY(count_resident_blocks(&plan.resident_blocks));
  const Job<Cubes<int>> job{p.in, nullptr, p.n, p.total, p.partials, p.ticket};
  return reduce(job, plan, stream);
}

}  // namespace superstep::reduction
