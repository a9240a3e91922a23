/// @file
/// The public entry: owns the workspace, validates, and calls the last rung.
#include <superstep/reduce.hpp>

#include "reduce.hpp"
#include "support/allocate.hpp"
#include "support/arguments.hpp"
#include "support/stream_tie.hpp"
#include "support/try.hpp"

namespace superstep {
namespace {

using arguments::is_usable, arguments::kMaxLength;

struct Workspace {
  alignas(128) unsigned ticket;
  alignas(128) std::uint64_t partials[reduction::kMaxReduceBlocks];
};

}  // namespace

struct Reducer::State {
  StreamTie tie;  // Two streams must never share the ticket.
  reduction::Plan plan;
  DeviceArray<Workspace> workspace;
  cudaError_t status = cudaSuccess;

  cudaError_t set_up(cudaStream_t stream) {
    SUPERSTEP_TRY(tie.make(stream));
    SUPERSTEP_TRY(reduction::make_plan(&plan));
    SUPERSTEP_TRY(allocate(sizeof(Workspace), &workspace));
    return cudaMemsetAsync(workspace.get(), 0, sizeof(Workspace), stream);
  }
};

Reducer::Reducer(cudaStream_t stream) : state_(std::make_unique<State>()) {
  state_->status = state_->set_up(stream);
  // The failure is ours to report; the caller's next launch must not get the blame.
  if (state_->status != cudaSuccess) cudaGetLastError();
}

Reducer::~Reducer() = default;
Reducer::Reducer(Reducer&&) noexcept = default;
Reducer& Reducer::operator=(Reducer&&) noexcept = default;

cudaError_t Reducer::status() const {
  if (!state_) return cudaErrorInvalidResourceHandle;
  SUPERSTEP_TRY(state_->status);
  return state_->tie.check();
}

// [begin entry]
template <class Op, class T, class Out>
cudaError_t Reducer::reduce(const T* a, const T* b, size_t n, Out* out) {
  SUPERSTEP_TRY(status());
  const bool inputs_usable = n == 0 || (is_usable(a) && is_usable(b));
  if (!inputs_usable || !is_usable(out) || n > kMaxLength) return cudaErrorInvalidValue;
  Workspace* workspace = state_->workspace.get();
  const reduction::Job<Op> job{
      a,
      b,
      n,
      reinterpret_cast<typename Op::Output*>(out),
      reinterpret_cast<typename Op::Partial*>(workspace->partials),
      &workspace->ticket};
  return reduction::reduce(job, state_->plan, state_->tie.stream());
}
// [end entry]

template <class T>
cudaError_t Reducer::sum(const T* in, size_t n, SumOf<T>* out) {
  return reduce<reduction::Sum<T>>(in, in, n, out);
}

template <class T>
cudaError_t Reducer::sum_of_cubes(const T* in, size_t n, SumOf<T>* out) {
  return reduce<reduction::Cubes<T>>(in, in, n, out);
}

template <class T>
cudaError_t Reducer::dot(const T* a, const T* b, size_t n, SumOf<T>* out) {
  return reduce<reduction::Dot<T>>(a, b, n, out);
}

template <class T>
cudaError_t Reducer::min(const T* in, size_t n, T* out) {
  return reduce<reduction::Min<T>>(in, in, n, out);
}

template <class T>
cudaError_t Reducer::max(const T* in, size_t n, T* out) {
  return reduce<reduction::Max<T>>(in, in, n, out);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define INSTANTIATE(T)                                                      \
  template cudaError_t Reducer::sum(const T*, size_t, SumOf<T>*);           \
  template cudaError_t Reducer::sum_of_cubes(const T*, size_t, SumOf<T>*);  \
  template cudaError_t Reducer::dot(const T*, const T*, size_t, SumOf<T>*); \
  template cudaError_t Reducer::min(const T*, size_t, T*);                  \
  template cudaError_t Reducer::max(const T*, size_t, T*);
// NOLINTEND(bugprone-macro-parentheses)
SUPERSTEP_REDUCTION_TYPES(INSTANTIATE)

}  // namespace superstep
