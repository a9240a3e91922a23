/// @file
/// Copies from global to shared memory that hold no register while they travel.
/// Below compute capability 8.0 they are ordinary copies.
#pragma once
#include <cuda_runtime.h>

namespace superstep {

/// \~english Starts copying one `T` of 4, 8 or 16 bytes.
/// \~chinese 开始复制一个大小为 4、8 或 16 字节的 `T`。
template <class T>
__device__ void start_copy(T* shared, const T* global) {
#if __CUDA_ARCH__ >= 800
  const unsigned to = __cvta_generic_to_shared(shared);
  if constexpr (sizeof(T) == 16) {  // Only this size can go past L1.
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(to), "l"(global));
  } else {
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(to), "l"(global),
                 "n"(sizeof(T)));
  }
#else
  *shared = *global;
#endif
}

/// \~english Closes the group of copies that this thread has started.
/// \~chinese 把本线程已经开始的复制归为一组。
__device__ inline void close_copy_group() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

/// \~english Waits until at most `kGroups` of this thread's groups are under way.
/// \~chinese 等到本线程未完成的复制不超过 `kGroups` 组。
template <int kGroups>
__device__ void wait_for_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_group %0;" ::"n"(kGroups) : "memory");
#endif
}

}  // namespace superstep
