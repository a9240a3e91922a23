/// @file
/// The public entry: owns the workspace, validates, and decides whether to stage.
#include <optional>
#include <superstep/copy.hpp>

#include "ladder.hpp"
#include "support/arguments.hpp"
#include "support/capture.hpp"
#include "support/stream_tie.hpp"
#include "support/try.hpp"

namespace superstep {
namespace {

constexpr size_t kMaxBytes = size_t{1} << 48;  // Also catches a negative length.
constexpr size_t kMostForOneSlot = size_t{64} << 10;
// The driver is faster down than up, so threads repay their waking later.
constexpr size_t kLeastUp = size_t{2} << 20, kLeastDown = size_t{8} << 20;

/// Sets `kind` only for a copy between pageable memory and `device`.
cudaError_t find_staged_kind(const void* in, const void* out, int device,
                             cudaMemcpyKind* kind) {
  cudaPointerAttributes from{}, to{};
  SUPERSTEP_TRY(cudaPointerGetAttributes(&from, in));
  SUPERSTEP_TRY(cudaPointerGetAttributes(&to, out));
  const auto joins = [device](const auto& host, const auto& other) {
    return host.type == cudaMemoryTypeUnregistered &&
           other.type == cudaMemoryTypeDevice && other.device == device;
  };
  if (joins(from, to)) *kind = cudaMemcpyHostToDevice;
  if (joins(to, from)) *kind = cudaMemcpyDeviceToHost;
  return cudaSuccess;
}

}  // namespace

struct Copier::State {
  StreamTie tie;
  std::optional<transfers::Staging> staging;
  cudaError_t status = cudaSuccess;
};

Copier::Copier(cudaStream_t stream, unsigned threads)
    : state_(std::make_unique<State>()) {
  try {
    check(state_->tie.make(stream), "tying the stream");
    state_->staging.emplace(threads == 0 ? transfers::kMaxThreads : threads);
  } catch (const CudaError& error) {
    state_->status = error.status();
  }
}

Copier::~Copier() = default;
Copier::Copier(Copier&&) noexcept = default;
Copier& Copier::operator=(Copier&&) noexcept = default;

cudaError_t Copier::status() const {
  if (!state_) return cudaErrorInvalidResourceHandle;
  SUPERSTEP_TRY(state_->status);
  SUPERSTEP_TRY(state_->tie.check());
  return refuse_capture(state_->tie.stream());
}

cudaError_t Copier::copy_elements(const void* in, size_t n, size_t size, void* out) {
  SUPERSTEP_TRY(status());
  if (n == 0) return cudaSuccess;
  if (n > kMaxBytes / size) return cudaErrorInvalidValue;
  const auto* const from = static_cast<const char*>(in);
  auto* const to = static_cast<char*>(out);
  if (!arguments::are_separate(from, to, n * size)) return cudaErrorInvalidValue;
  const cudaStream_t stream = state_->tie.stream();
  // [begin entry]
  transfers::Args p{from, to, n * size, cudaMemcpyDefault, &*state_->staging};
  SUPERSTEP_TRY(find_staged_kind(in, out, p.staging->device, &p.kind));
  if (p.kind != cudaMemcpyDefault) {  // Between pageable and device memory.
    if (p.bytes <= kMostForOneSlot) return transfers::one_slot(p, stream);
    const size_t least_for_threads = p.is_upload() ? kLeastUp : kLeastDown;
    if (p.bytes >= least_for_threads && p.staging->team.size() > 1) {
      return transfers::streaming_stores(p, stream);
    }
  }
  // The driver may read a pageable source at once, ahead of the stream.
  if (p.kind != cudaMemcpyDeviceToHost) SUPERSTEP_TRY(cudaStreamSynchronize(stream));
  SUPERSTEP_TRY(cudaMemcpyAsync(out, in, p.bytes, p.kind, stream));
  return cudaStreamSynchronize(stream);
  // [end entry]
}

}  // namespace superstep
