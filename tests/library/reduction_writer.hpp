/// @file
/// A producer that makes a too-early reader fail.
#pragma once
#include <cuda_runtime.h>

#include <cstddef>

namespace superstep {

/// Lets the next kernel start at once, dawdles, and only then fills `data`.
cudaError_t fill_late(int* data, size_t n, int value, cudaStream_t stream);

}  // namespace superstep
