/// @file
/// Owns the memory behind a `Workspace`.
#pragma once
#include <utility>
#include <vector>

#include "support/allocate.hpp"
#include "support/capture.hpp"
#include "support/try.hpp"
#include "workspace.hpp"

namespace superstep::matmul {

/// Fills in `sm_count` and `overlap` for the current device.
cudaError_t describe_device(Workspace* workspace);

class Scratch {
 public:
  cudaError_t set_up(cudaStream_t stream) {
    SUPERSTEP_TRY(describe_device(&workspace_));
    SUPERSTEP_TRY(acquire(sizeof(Fixed), &fixed_));
    auto* const fixed = reinterpret_cast<Fixed*>(fixed_.get());
    workspace_.counters = fixed->counters;
    workspace_.verdict = &fixed->verdict;
    workspace_.partials = fixed->partials;
    return cudaMemsetAsync(fixed, 0, offsetof(Fixed, partials), stream);
  }

  // [begin reserve]
  /// Makes `packed` at least `bytes` long, for work about to be queued on `stream`.
  cudaError_t reserve(size_t bytes, cudaStream_t stream) {
    if (bytes == 0) return cudaSuccess;
    bool capturing = false;
    SUPERSTEP_TRY(is_capturing(stream, &capturing));
    if (bytes <= packed_bytes_) {
      in_a_graph_ |= capturing;
      return cudaSuccess;
    }
    if (capturing) return cudaErrorStreamCaptureUnsupported;

    if (std::exchange(in_a_graph_, false)) {  // The graph may be replayed at any time.
      kept_.push_back(std::move(packed_));
    } else {
      SUPERSTEP_TRY(cudaStreamSynchronize(stream));  // Queued work still uses it.
      packed_.reset();
      bytes_ -= packed_bytes_;
    }
    packed_bytes_ = 0;
    workspace_.packed = nullptr;
    SUPERSTEP_TRY(acquire(bytes, &packed_));
    packed_bytes_ = bytes;
    workspace_.packed = packed_.get();
    return cudaSuccess;
  }
  // [end reserve]

  const Workspace& workspace() const { return workspace_; }
  size_t bytes() const { return bytes_; }

 private:
  struct Fixed {
    alignas(256) unsigned counters[kCounters];
    alignas(256) int verdict;
    alignas(256) float partials[kPartialBytes / sizeof(float)];
  };

  cudaError_t acquire(size_t bytes, DeviceArray<char>* owner) {
    SUPERSTEP_TRY(allocate(bytes, owner));
    bytes_ += bytes;
    return cudaSuccess;
  }

  Workspace workspace_{};
  DeviceArray<char> fixed_, packed_;
  std::vector<DeviceArray<char>> kept_;
  size_t packed_bytes_ = 0, bytes_ = 0;
  bool in_a_graph_ = false;  // Whether a captured call points at `packed_`.
};

}  // namespace superstep::matmul
