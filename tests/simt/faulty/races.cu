// Each case has one fault. A comment `CASE: KIND` marks the line that its report names.
#include "../cases.cuh"

constexpr unsigned kAll = 0xffffffff;

// Run in thread order, this even gives the right answer.
__global__ void read_left_neighbour(int* out) {
  __shared__ int values[64];
  values[threadIdx.x] = threadIdx.x;
  // right_by_luck: race
  if (threadIdx.x > 0) out[threadIdx.x] = values[threadIdx.x - 1];
}
CASE(right_by_luck) { read_left_neighbour<<<1, 64>>>(zeros(64)); }

__global__ void reuse_tile(int* out) {
  __shared__ int tile[64];
  for (int trip = 0; trip < 2; ++trip) {
    // barrier_at_loop_end: race
    tile[threadIdx.x] = trip;
    __syncthreads();
    if (threadIdx.x < 63) out[threadIdx.x] += tile[threadIdx.x + 1];
  }
}
CASE(barrier_at_loop_end) { reuse_tile<<<1, 64>>>(zeros(64)); }

template <class T>
__global__ void increment(T* cell) {
  // between_blocks: race; one_byte: race; volatile_increment: race
  *cell = *cell + 1;
}
CASE(between_blocks) { increment<<<2, 1>>>(zeros(1)); }
CASE(one_byte) { increment<<<1, 2>>>(zeros<char>(4) + 1); }
CASE(volatile_increment) { increment<volatile int><<<2, 1>>>(zeros(1)); }

// different_values: race
__global__ void store_own_index(int* cell) { *cell = threadIdx.x; }
CASE(different_values) { store_own_index<<<1, 2>>>(zeros(1)); }

__global__ void mixed_widths(int4* data) {
  if (threadIdx.x == 0) *data = make_int4(1, 2, 3, 4);
  // byte_in_a_vector: race
  if (threadIdx.x == 1) reinterpret_cast<char*>(data)[13] = 9;
}
CASE(byte_in_a_vector) { mixed_widths<<<1, 2>>>(zeros<int4>(1)); }

__global__ void lockstep_tail(int* global, bool use_shared) {
  __shared__ int shared[64];
  volatile int* values = use_shared ? shared : global;
  values[threadIdx.x] = values[threadIdx.x + 32] = 1;
  __syncthreads();
  // volatile_warp_in_shared: race; volatile_warp_in_global: race
  for (int d = 32; d > 0; d /= 2) values[threadIdx.x] += values[threadIdx.x + d];
}
CASE(volatile_warp_in_shared) { lockstep_tail<<<1, 32>>>(zeros(64), true); }
CASE(volatile_warp_in_global) { lockstep_tail<<<1, 32>>>(zeros(64), false); }

__global__ void weak_meeting(int* out, int which) {
  __shared__ int values[64];
  const int t = threadIdx.x;
  values[t] = t;
  if (which == 0) __syncwarp(t % 32 < 16 ? 0xffff : 0xffff0000);
  if (which == 1) __syncwarp();
  if (which == 2) __any_sync(kAll, 1);
  // other_half_warp: race; other_warp: race; vote_is_no_barrier: race
  if (t == (which == 1 ? 32 : 16)) *out = values[0];
}
CASE(other_half_warp) { weak_meeting<<<1, 64>>>(zeros(1), 0); }
CASE(other_warp) { weak_meeting<<<1, 64>>>(zeros(1), 1); }
CASE(vote_is_no_barrier) { weak_meeting<<<1, 64>>>(zeros(1), 2); }

__global__ void read_total_early(int* total) {
  atomicAdd(total, 1);
  // total_read_by_last_thread: race
  if (threadIdx.x == blockDim.x - 1) total[1] = *total;
}
CASE(total_read_by_last_thread) { read_total_early<<<1, 64>>>(zeros(2)); }

__global__ void clear_then_add(int* total) {
  if (blockIdx.x == 0) *total = 0;
  // cleared_in_the_kernel: race
  atomicAdd(total, 1);
}
CASE(cleared_in_the_kernel) { clear_then_add<<<2, 1>>>(zeros(1)); }

enum Flaw { kNoFence, kBlockFence, kLateStore, kOtherThread, kOtherFlag };

template <class T>
__global__ void hand_over(T* data, int* flags, Flaw flaw) {
  if (blockIdx.x == 0) {
    if (threadIdx.x == (flaw == kOtherThread ? 0 : 1) && flaw != kLateStore) *data = 1;
    if (threadIdx.x != 1) return;
    if (flaw == kBlockFence) __threadfence_block();
    if (flaw > kBlockFence) __threadfence();
    if (flaw == kLateStore) *data = 1;
    atomicExch(flags, 1);
  } else if (threadIdx.x == 0) {
    atomicAdd(flags + (flaw == kOtherFlag ? 1 : 0), 0);
    __threadfence();
    // no_fence: race; volatile_but_no_fence: race; block_fence: race
    // store_after_fence: race; fence_by_another_thread: race; another_flag: race
    flags[2] = *data;
  }
}
template <class T = int>
void run_hand_over(Flaw flaw) {
  hand_over<T><<<2, 2>>>(zeros(1), zeros(3), flaw);
}
CASE(no_fence) { run_hand_over(kNoFence); }
CASE(volatile_but_no_fence) { run_hand_over<volatile int>(kNoFence); }
CASE(block_fence) { run_hand_over(kBlockFence); }
CASE(store_after_fence) { run_hand_over(kLateStore); }
CASE(fence_by_another_thread) { run_hand_over(kOtherThread); }
CASE(another_flag) { run_hand_over(kOtherFlag); }
