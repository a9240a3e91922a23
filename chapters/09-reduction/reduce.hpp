/// @file
/// The last rung in its general form, which is what the library calls.
#pragma once
#include <cuda_runtime.h>

#include <cstddef>

#include "operations.hpp"

namespace superstep::reduction {

/// The most partial results that `reduce` stores; each takes up to 8 bytes.
constexpr unsigned kMaxReduceBlocks = 4096;

/// \~english One reduction. \~chinese 一次归约。
template <class Op>
struct Job {
  const typename Op::Input* a;
  const typename Op::Input* b;  // Read only if `Op::kInputs` is 2.
  size_t n;
  typename Op::Output* out;
  typename Op::Partial* partials;
  unsigned* ticket;  // 0 between calls.
};

/// \~english How to launch on one device. \~chinese 在某个设备上的启动方式。
struct Plan {
  unsigned resident_blocks = 1;  // How many blocks the device holds at once.
  bool overlap = false;          // Whether to start before the previous kernel ends.
};

/// \~english The fastest plan for the current device. \~chinese 当前设备上最快的方案。
cudaError_t make_plan(Plan* plan);

/// \~english Runs any operation in one launch. \~chinese 一次启动完成任意一种归约。
template <class Op>
cudaError_t reduce(Job<Op> job, Plan plan, cudaStream_t stream);

}  // namespace superstep::reduction
