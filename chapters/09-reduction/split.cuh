/// @file
/// Cuts an array where 16-byte loads can begin and must end.
#pragma once
#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

namespace superstep::reduction {

// [begin split]
struct Split {
  size_t head;   // Elements before the first 16-byte boundary.
  size_t packs;  // Whole 16-byte packs after them.
  size_t tail;   // Index of the first element after the last pack.
};

template <class T>
__host__ __device__ Split split_at_16_bytes(const T* data, size_t n) {
  constexpr size_t kPerPack = 16 / sizeof(T);
  const size_t gap = (16 - reinterpret_cast<uintptr_t>(data) % 16) % 16 / sizeof(T);
  const size_t head = gap < n ? gap : n;
  const size_t packs = (n - head) / kPerPack;
  return {head, packs, head + packs * kPerPack};
}
// [end split]

}  // namespace superstep::reduction
