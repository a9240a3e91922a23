/// @file
/// Empties the L2 cache of whatever an earlier contender left there.
#pragma once
#include "support/handles.hpp"

namespace superstep::harness {

/// Evicts by reading other memory. Writing would leave dirty lines, and the next kernel
/// would pay for their write-back.
class Evictor {
 public:
  Evictor();
  void evict(cudaStream_t stream);

 private:
  size_t words_;
  DeviceArray<unsigned> zeros_;
};

}  // namespace superstep::harness
