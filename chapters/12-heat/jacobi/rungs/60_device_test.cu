/// @file
/// Change from the previous rung: the kernel makes the stopping test, and the host
/// looks once per batch. Each thread walks down a few rows, so fewer blocks must
/// report.
#include "../stencil.hpp"
#include "../steps.hpp"
#include "support/block_reduce.cuh"

namespace superstep::jacobi {
namespace {

constexpr int kThreads = 256, kRowsPerThread = 8;

struct Larger {
  __device__ Report operator()(Report a, Report b) const { return a > b ? a : b; }
};

// [begin kernel]
// Orders points by their change, coarsely, and tells where the point is.
__device__ Report report_of(float change, size_t index) {
  return Report{__float_as_uint(fabsf(change)) >> 8} << kIndexBits | index;
}

template <class Real>
__global__ void step_kernel(const Real* __restrict__ now, Real* __restrict__ next,
                            size_t rows, size_t cols, Real tolerance, Report* reports,
                            int step) {
  if (step > 0 && reports[step - 1] == 0) return;  // The plate has already settled.
  const unsigned across = (cols + kThreads - 1) / kThreads;
  const size_t x = size_t{blockIdx.x % across} * kThreads + threadIdx.x;
  const size_t top = size_t{blockIdx.x / across} * kRowsPerThread;
  Report report = 0;
#pragma unroll
  for (size_t y = top; y < top + kRowsPerThread; ++y) {
    if (x >= cols || y >= rows) continue;
    const size_t i = y * cols + x;
    const bool edge = x == 0 || y == 0 || x == cols - 1 || y == rows - 1;
    const Real before = now[i], after = edge ? before : mean_around(now + i, cols);
    next[i] = after;
    if (!edge && has_moved(before, after, tolerance)) {
      report = Larger{}(report, report_of(after - before, i));
    }
  }
  report = block_reduce<kThreads>(report, Larger{});
  if (threadIdx.x == 0 && report != 0) atomicMax(&reports[step], report);
}
// [end kernel]

// [begin run]
template <class Real>
cudaError_t run(Args<Real> p, cudaStream_t stream) {
  Real* now = p.plate.grid;
  *p.outcome = {};
  while (const int count = steps_left(p, kBatch)) {
    SUPERSTEP_TRY(queue_tested_steps(p, now, count, stream));
    SUPERSTEP_TRY(Batch().collect(p, now, count, stream));
  }
  return leave_in_grid(p.plate, now, stream);
}
// [end run]

}  // namespace

// [begin queue]
template <class Real>
cudaError_t queue_tested_steps(const Args<Real>& p, Real* now, int count,
                               cudaStream_t stream) {
  const size_t rows = p.plate.rows, cols = p.plate.cols;
  const size_t across = (cols + kThreads - 1) / kThreads;
  const size_t down = (rows + kRowsPerThread - 1) / kRowsPerThread;
  SUPERSTEP_TRY(cudaMemsetAsync(p.reports, 0, count * sizeof(Report), stream));
  for (int step = 0; step < count; ++step) {
    Real* next = other_than(now, p.plate);
    step_kernel<<<across * down, kThreads, 0, stream>>>(now, next, rows, cols,
                                                        p.tolerance, p.reports, step);
    SUPERSTEP_TRY(cudaGetLastError());
    now = next;
  }
  return cudaSuccess;
}
// [end queue]
template cudaError_t queue_tested_steps(const Args<float>&, float*, int, cudaStream_t);
template cudaError_t queue_tested_steps(const Args<double>&, double*, int,
                                        cudaStream_t);

/// \~english Tests on the device, and still stops at exactly the first step that settles.
/// \~chinese 在设备上判断是否收敛，仍然恰好停在第一个满足判据的那一步。
cudaError_t device_test(AnyArgs args, cudaStream_t stream) {
  return std::visit([stream](auto p) { return run(p, stream); }, args);
}

}  // namespace superstep::jacobi
