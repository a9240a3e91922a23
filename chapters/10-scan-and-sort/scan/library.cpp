/// @file
/// The public entry: owns the board, validates, and calls the last rung.
#include <superstep/scan.hpp>
#include <type_traits>

#include "ladder.hpp"
#include "support/allocate.hpp"
#include "support/arguments.hpp"
#include "support/stream_tie.hpp"

namespace superstep {

struct Scanner::State {
  StreamTie tie;
  size_t max_length = 0;
  DeviceArray<void> board;
  cudaError_t status = cudaSuccess;

  cudaError_t set_up(cudaStream_t stream) {
    if (max_length > arguments::kMaxLength) return cudaErrorInvalidValue;
    SUPERSTEP_TRY(tie.make(stream));
    return allocate(scan::board_bytes(max_length), &board);
  }
};

Scanner::Scanner(size_t max_length, cudaStream_t stream)
    : state_(std::make_unique<State>()) {
  state_->max_length = max_length;
  state_->status = state_->set_up(stream);
  // The failure is ours to report; the caller's next launch must not get the blame.
  if (state_->status != cudaSuccess) cudaGetLastError();
}

Scanner::~Scanner() = default;
Scanner::Scanner(Scanner&&) noexcept = default;
Scanner& Scanner::operator=(Scanner&&) noexcept = default;

cudaError_t Scanner::status() const {
  if (!state_) return cudaErrorInvalidResourceHandle;
  SUPERSTEP_TRY(state_->status);
  return state_->tie.check();
}

template <class T>
cudaError_t Scanner::sum(const T* in, size_t n, T* out, bool exclusive) {
  SUPERSTEP_TRY(status());
  if (n == 0) return cudaSuccess;
  const bool usable =
      in == out ? arguments::is_usable(in) : arguments::are_separate(in, out, n);
  if (n > state_->max_length || !usable) return cudaErrorInvalidValue;
  // Unsigned addition gives the same bits as signed, and is allowed to wrap.
  using Term = std::conditional_t<std::is_integral_v<T>, unsigned, T>;
  const scan::Job<Term> job{reinterpret_cast<const Term*>(in), n,
                            reinterpret_cast<Term*>(out), state_->board.get(),
                            exclusive};
  return scan::run_prefetch(job, state_->tie.stream());
}

template <class T>
cudaError_t Scanner::inclusive_sum(const T* in, size_t n, T* out) {
  return sum(in, n, out, false);
}

template <class T>
cudaError_t Scanner::exclusive_sum(const T* in, size_t n, T* out) {
  return sum(in, n, out, true);
}

template cudaError_t Scanner::inclusive_sum(const float*, size_t, float*);
template cudaError_t Scanner::exclusive_sum(const float*, size_t, float*);
template cudaError_t Scanner::inclusive_sum(const int32_t*, size_t, int32_t*);
template cudaError_t Scanner::exclusive_sum(const int32_t*, size_t, int32_t*);
template cudaError_t Scanner::inclusive_sum(const uint32_t*, size_t, uint32_t*);
template cudaError_t Scanner::exclusive_sum(const uint32_t*, size_t, uint32_t*);

}  // namespace superstep
