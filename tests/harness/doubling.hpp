/// @file
/// A kernel that should double an array, and the ways in which it can be made wrong.
#pragma once
#include <cuda_runtime.h>

#include <cstddef>

namespace superstep {

enum class Flaw {
  kNone,
  kWritesNothing,
  kWritesNan,
  kWritesItsIndex,
  kDropsTheLast,
  kAddsToTheOutput,
  kReadsPastTheEnd,
  kWritesPastTheEnd,
  kWritesBeforeTheStart,
  kTooManyThreads,
};

cudaError_t twice(const float* in, float* out, size_t n, Flaw flaw,
                  cudaStream_t stream);

}  // namespace superstep
