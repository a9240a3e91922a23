/// @file
/// Two loops on one CPU core.
// [takes size <= 1 << 20]
#include "../host_loop.hpp"

namespace superstep::jacobi {
namespace {

// [begin step]
template <class Real>
void step(const Real* now, Real* next, size_t rows, size_t cols) {
  for (size_t y = 1; y < rows - 1; ++y) {
    for (size_t x = 1; x < cols - 1; ++x) {
      next[y * cols + x] = mean_around(now + y * cols + x, cols);
    }
  }
}
// [end step]

template <class Real>
cudaError_t run(Args<Real> p, cudaStream_t stream) {
  return iterate_on_host(p, stream, [&](const Real* now, Real* next) {
    step(now, next, p.plate.rows, p.plate.cols);
    return cudaSuccess;
  });
}

}  // namespace

/// \~english Steps the plate on one CPU core.
/// \~chinese 用一个 CPU 核心逐步更新平板。
cudaError_t serial(AnyArgs args, cudaStream_t stream) {
  return std::visit([stream](auto p) { return run(p, stream); }, args);
}

}  // namespace superstep::jacobi
