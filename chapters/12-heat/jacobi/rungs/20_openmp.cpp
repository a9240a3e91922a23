/// @file
/// Change from the previous rung: the CPU's cores share the rows.
// [takes size <= 1 << 20]
#include "../host_loop.hpp"

namespace superstep::jacobi {
namespace {

// [begin step]
template <class Real>
void step(const Real* now, Real* next, size_t rows, size_t cols) {
#pragma omp parallel for schedule(static) if (rows * cols > 10000)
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

/// \~english Gives each CPU core a band of rows.
/// \~chinese 每个 CPU 核心负责连续的若干行。
cudaError_t openmp(AnyArgs args, cudaStream_t stream) {
  return std::visit([stream](auto p) { return run(p, stream); }, args);
}

}  // namespace superstep::jacobi
