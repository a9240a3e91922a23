/// @file
/// The public entry: validates, and calls the last rung.
#include <cstdint>
#include <superstep/transpose.hpp>
#include <type_traits>

#include "support/arguments.hpp"
#include "tuned.hpp"

namespace superstep {

// [begin entry]
template <class T>
cudaError_t transpose(const T* in, size_t rows, size_t cols, T* out,
                      cudaStream_t stream) {
  if (rows == 0 || cols == 0) return cudaSuccess;
  // Divide, because the product may wrap.
  if (rows > arguments::kMaxLength / cols) return cudaErrorInvalidValue;
  if (!arguments::are_separate(in, out, rows * cols)) return cudaErrorInvalidValue;
  // Only the size of an element matters, so integers share the kernels of `float`.
  using Word = std::conditional_t<sizeof(T) == sizeof(float), float, double>;
  const transposition::Job<Word> job{reinterpret_cast<const Word*>(in), rows, cols,
                                     reinterpret_cast<Word*>(out)};
  return transposition::move_any_shape(job, stream);
}
// [end entry]

template cudaError_t transpose(const float*, size_t, size_t, float*, cudaStream_t);
template cudaError_t transpose(const double*, size_t, size_t, double*, cudaStream_t);
template cudaError_t transpose(const int32_t*, size_t, size_t, int32_t*, cudaStream_t);
template cudaError_t transpose(const uint32_t*, size_t, size_t, uint32_t*,
                               cudaStream_t);

}  // namespace superstep
