/// @file
/// Programmatic dependent launch: a kernel starts while the one before it finishes.
/// Below compute capability 9.0 the device functions do nothing.
#pragma once
#include <cuda_runtime.h>

#include "support/try.hpp"

namespace superstep {

// [begin device]
/// \~english Asks L2 for an address. Safe before the wait: later writes update L2.
/// \~chinese 请求把一个地址预取到 L2。可以在等待之前调用：之后的写入同样会更新 L2。
__device__ inline void prefetch_to_l2([[maybe_unused]] const void* address) {
#if __CUDA_ARCH__ >= 900
  asm volatile("prefetch.L2 [%0];" ::"l"(address));
#endif
}

/// \~english Returns once the previous kernel has ended and its writes are visible.
/// \~chinese 等到前一个核函数结束、其写入全部可见之后才返回。
__device__ inline void wait_for_previous_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

/// \~english Lets the next kernel run up to its wait, once every block has called this.
/// \~chinese 所有线程块都调用之后，允许下一个核函数提前运行到它的等待点。
__device__ inline void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}
// [end device]

// [begin host]
/// \~english Whether `kernel` was compiled with its wait. The GPU's age does not tell:
/// a new GPU also runs code built for an old one, and overlapping that would race.
/// \~chinese 判断 `kernel` 编译时是否带有等待指令。不能只看 GPU 的型号：新 GPU 也能
/// 运行为旧架构编译的代码，让这样的代码重叠执行会产生数据竞争。
template <class Kernel>
cudaError_t can_overlap(Kernel* kernel, bool* answer) {
  cudaFuncAttributes attributes{};
  SUPERSTEP_TRY(cudaFuncGetAttributes(&attributes, kernel));
  *answer = attributes.ptxVersion >= 90;
  return cudaSuccess;
}

/// \~english Launches `kernel`; with `overlap`, before the previous one has ended.
/// \~chinese 启动 `kernel`；`overlap` 为真时，不等前一个核函数结束就启动。
template <class... Args>
cudaError_t launch(void (*kernel)(Args...), dim3 grid, dim3 block, bool overlap,
                   cudaStream_t stream, Args... args) {
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{grid, block, 0, stream, &early, overlap ? 1u : 0u};
  return cudaLaunchKernelEx(&config, kernel, args...);
}
// [end host]

}  // namespace superstep
