/// @file
/// The CPU executor's stand-in for the CUDA runtime's header. Any C++17 compiler gets
/// the host API; the device side is added when `simtcc` compiles a .cu file.
#pragma once

#define SUPERSTEP_EXECUTOR 1
#define CUDART_VERSION 12040
#define CUDA_VERSION CUDART_VERSION
#define CUDART_CB
#define CUDARTAPI
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __forceinline__ inline

#include "simt/host_api.h"

#ifdef __CUDACC__
// nvcc makes these visible too.
#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "simt/device_math.h"
#include "simt/device_memory.h"
#include "simt/device_threads.h"
#else
#define __host__
#define __device__
#define __global__
#endif
