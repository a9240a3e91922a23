// Questions about kernels: their attributes and their occupancy.
#include <algorithm>

#include "runtime/api.hpp"
#include "runtime/grid.hpp"

using namespace simt;

namespace {

// Registers are unknown here, so they never limit occupancy.
int resident_blocks(const Kernel& kernel, int threads, size_t dynamic_bytes) {
  const cudaDeviceProp& device = device_properties();
  const size_t shared = kernel.static_shared_bytes + dynamic_bytes;
  if (threads > kernel.max_threads || shared > shared_limit(kernel)) return 0;
  const int warps = (threads + kWarpSize - 1) / kWarpSize;
  const int by_shared = device.sharedMemPerMultiprocessor / std::max<size_t>(shared, 1);
  return std::min({device.maxBlocksPerMultiProcessor, by_shared,
                   device.maxThreadsPerMultiProcessor / kWarpSize / warps});
}

}  // namespace

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* out, KernelPointer kernel) {
  return api_call([&](Site) {
    const Kernel* record = record_of(kernel);
    if (record == nullptr) return cudaErrorInvalidDeviceFunction;
    cudaFuncAttributes attributes{};
    attributes.sharedSizeBytes = record->static_shared_bytes;
    attributes.maxThreadsPerBlock = record->max_threads;
    attributes.maxDynamicSharedSizeBytes =
        shared_limit(*record) - record->static_shared_bytes;
    attributes.ptxVersion = attributes.binaryVersion =
        10 * device_properties().major + device_properties().minor;
    return give(out, attributes);
  });
}

cudaError_t cudaFuncSetAttribute(KernelPointer kernel, cudaFuncAttribute which,
                                 int value) {
  return api_call([&](Site) {
    Kernel* record = record_of(kernel);
    if (record == nullptr) return cudaErrorInvalidDeviceFunction;
    if (which != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
    if (value < 0 || record->static_shared_bytes + value > kMaxSharedBytes)
      return cudaErrorInvalidValue;
    return give(&record->opted_in_shared_bytes, value);
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks,
                                                          KernelPointer kernel,
                                                          int threads,
                                                          size_t shared_bytes) {
  return api_call([&](Site) {
    const Kernel* record = record_of(kernel);
    if (record == nullptr) return cudaErrorInvalidDeviceFunction;
    if (threads <= 0) return cudaErrorInvalidValue;
    return give(blocks, resident_blocks(*record, threads, shared_bytes));
  });
}

cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads,
                                               KernelPointer kernel,
                                               size_t shared_bytes, int thread_limit) {
  return api_call([&](Site) {
    const Kernel* record = record_of(kernel);
    if (record == nullptr) return cudaErrorInvalidDeviceFunction;
    if (blocks == nullptr || threads == nullptr) return cudaErrorInvalidValue;
    *blocks = *threads = 0;
    const int most = thread_limit > 0 ? std::min(thread_limit, record->max_threads)
                                      : record->max_threads;
    for (int size = most; size > 0; size = (size - 1) / kWarpSize * kWarpSize) {
      const int count = resident_blocks(*record, size, shared_bytes) *
                        device_properties().multiProcessorCount;
      if (count * size <= *blocks * *threads) continue;
      *blocks = count;
      *threads = size;
    }
    return cudaSuccess;
  });
}
