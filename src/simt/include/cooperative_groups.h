/// @file
/// Cooperative groups: a block, and its tiles of up to one warp. A grid gives ranks
/// but has no `sync`, since the executor runs one block at a time.
#pragma once

#include "cuda_runtime.h"

namespace cooperative_groups {

class thread_group {
 public:
  unsigned size() const { return size_; }
  unsigned num_threads() const { return size_; }
  unsigned thread_rank() const { return rank_in_block() % size_; }
  SIMT_WRAPPER void sync() const { mask_ == 0 ? __syncthreads() : __syncwarp(mask_); }

 protected:
  thread_group() : size_(blockDim.x * blockDim.y * blockDim.z), mask_(0) {}
  explicit thread_group(unsigned size) : size_(size) {
    assert(size > 0 && size <= warpSize && (size & (size - 1)) == 0);
    mask_ = 0xffffffffU >> (warpSize - size) << first_lane();
  }
  static unsigned rank_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  unsigned first_lane() const { return rank_in_block() % warpSize / size_ * size_; }

  unsigned size_;
  unsigned mask_;  ///< The tile's lanes, or 0 for the whole block.

  friend thread_group tiled_partition(const thread_group&, unsigned size);
};

struct thread_block : thread_group {
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
  static dim3 dim_threads() { return blockDim; }
};

template <unsigned kSize, class Parent = void>
class thread_block_tile : public thread_group {
  static_assert(kSize <= warpSize, "the CPU executor's tiles are at most one warp");

 public:
  explicit thread_block_tile(unsigned parent_size)
      : thread_group(kSize), parent_size_(parent_size) {}
  static constexpr unsigned size() { return kSize; }
  static constexpr unsigned num_threads() { return kSize; }
  unsigned meta_group_rank() const { return rank_in_block() % parent_size_ / kSize; }
  unsigned meta_group_size() const { return (parent_size_ + kSize - 1) / kSize; }

#define SIMT_TILE_SHUFFLE(name)                           \
  template <class T>                                      \
  SIMT_WRAPPER T name(T value, int operand) const {       \
    return __##name##_sync(mask_, value, operand, kSize); \
  }
  SIMT_TILE_SHUFFLE(shfl)
  SIMT_TILE_SHUFFLE(shfl_up)
  SIMT_TILE_SHUFFLE(shfl_down)
  SIMT_TILE_SHUFFLE(shfl_xor)
#undef SIMT_TILE_SHUFFLE
  SIMT_WRAPPER int any(int vote) const { return __any_sync(mask_, vote); }
  SIMT_WRAPPER int all(int vote) const { return __all_sync(mask_, vote); }
  SIMT_WRAPPER unsigned ballot(int vote) const {
    return __ballot_sync(mask_, vote) >> first_lane();
  }

 private:
  unsigned parent_size_;
};

struct grid_group {
  static unsigned long long num_blocks() {
    return 1ULL * gridDim.x * gridDim.y * gridDim.z;
  }
  static unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static unsigned long long size() { return num_blocks() * thread_block().size(); }
  static unsigned long long num_threads() { return size(); }
  static unsigned long long thread_rank() {
    return block_rank() * thread_block().size() + thread_block().thread_rank();
  }
};

inline thread_block this_thread_block() { return thread_block(); }
inline grid_group this_grid() { return {}; }
inline thread_group tiled_partition(const thread_group&, unsigned size) {
  return thread_group(size);
}
template <unsigned kSize>
thread_block_tile<kSize> tiled_partition(const thread_group& parent) {
  return thread_block_tile<kSize>(parent.size());
}
template <class Group>
SIMT_WRAPPER void sync(const Group& group) {
  group.sync();
}

}  // namespace cooperative_groups
