/// @file
/// Change from the previous rung: the GPU does the step, and the plate makes the round
/// trip.
// [takes size <= 1 << 20]
#include "../host_loop.hpp"
#include "../steps.hpp"

namespace superstep::jacobi {
namespace {

// [begin kernel]
template <class Real>
__global__ void step_kernel(const Real* now, Real* next, size_t rows, size_t cols) {
  const size_t x = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t y = size_t{blockIdx.y} * blockDim.y + threadIdx.y;
  if (x >= cols || y >= rows) return;
  const size_t i = y * cols + x;
  const bool edge = x == 0 || y == 0 || x == cols - 1 || y == rows - 1;
  next[i] = edge ? now[i] : mean_around(now + i, cols);
}
// [end kernel]

// [begin run]
template <class Real>
cudaError_t run(Args<Real> p, cudaStream_t stream) {
  const Plate<Real>& plate = p.plate;
  return iterate_on_host(p, stream, [&](const Real* now, Real* next) {
    SUPERSTEP_TRY(copy_plate(plate.grid, now, plate, stream));
    SUPERSTEP_TRY(queue_step(plate.grid, plate.spare, plate.rows, plate.cols, stream));
    return copy_plate(next, plate.spare, plate, stream);
  });
}
// [end run]

}  // namespace

template <class Real>
cudaError_t queue_step(const Real* now, Real* next, size_t rows, size_t cols,
                       cudaStream_t stream) {
  const dim3 block(64, 8), grid((cols + 63) / 64, (rows + 7) / 8);
  step_kernel<<<grid, block, 0, stream>>>(now, next, rows, cols);
  return cudaGetLastError();
}
template cudaError_t queue_step(const float*, float*, size_t, size_t, cudaStream_t);
template cudaError_t queue_step(const double*, double*, size_t, size_t, cudaStream_t);

/// \~english Uploads the plate, steps it and downloads it, every step.
/// \~chinese 每一步都上传平板、计算、再下载回来。
cudaError_t copy_back(AnyArgs args, cudaStream_t stream) {
  return std::visit([stream](auto p) { return run(p, stream); }, args);
}

}  // namespace superstep::jacobi
