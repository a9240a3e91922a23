/// @file
/// Early return for functions that report a `cudaError_t`.
#pragma once
#include <cuda_runtime.h>

#define SUPERSTEP_TRY(call)                                       \
  do {                                                            \
    const cudaError_t superstep_status = (call);                  \
    if (superstep_status != cudaSuccess) return superstep_status; \
  } while (false)
