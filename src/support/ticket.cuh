/// @file
/// Finds the last block of a grid to reach a point.
#pragma once
#include <cuda_runtime.h>

namespace superstep {

/// \~english Takes the block's ticket; one thread per block calls it. The last caller
/// gets true, sees what the others wrote before their calls, and leaves the counter 0.
/// \~chinese 为线程块取号，每块由一个线程调用。最后一个调用者得到 true，能看到其他
/// 调用者取号之前写入的数据，并使计数器回到 0。
__device__ inline bool take_last_ticket(unsigned* counter) {
  const unsigned last = gridDim.x - 1;
#if __CUDA_ARCH__ >= 900
  // One instruction orders both ways, and costs less than two full fences.
  unsigned ticket;
  asm volatile("atom.acq_rel.gpu.inc.u32 %0, [%1], %2;"
               : "=r"(ticket)
               : "l"(counter), "r"(last)
               : "memory");
#else
  __threadfence();  // Our writes are visible before our ticket is.
  const unsigned ticket = atomicInc(counter, last);
  __threadfence();  // Our reads come after the tickets that we have seen.
#endif
  return ticket == last;
}

}  // namespace superstep
