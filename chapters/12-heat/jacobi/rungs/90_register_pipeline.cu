/// @file
/// Change from the previous rung: a warp streams down a tall strip, holding two rows of
/// each time level. Almost no rows are repeated, and there is no block barrier.
#include <algorithm>

#include "../pass_loop.hpp"
#include "../pipeline.cuh"
#include "support/overlap.cuh"

namespace superstep::jacobi {
namespace {

constexpr int kWarpsPerSm = 8;                // At 255 registers a thread.
constexpr size_t kSmallBytesPerSm = 150'000;  // Below this, tiles are faster.

// [begin layout]
// A block is one warp with one task. Edge tasks are slower, so they are kept short: the
// top and bottom bands are as thin as can be, and the side strips' tasks are halved.
// Grid columns are the strips and then the two second halves; grid rows are the chunks
// of `height` rows and then the two bands.
template <int kDepth>
__device__ Task task_of_block(int rows, int height, Role* role) {
  const int strips = gridDim.x - 2, chunks = gridDim.y - 2;
  const int column = blockIdx.x, chunk = blockIdx.y;
  const bool second_half = column >= strips;
  const int strip = second_half ? (column - strips) * (strips - 1) : column;
  const int left = strip * (kStrip - 2 * kDepth);
  if (chunk >= chunks) {
    *role = Role::kBand;
    const int top = chunk == chunks ? 0 : rows - kDepth;
    return {left, top, second_half ? top : top + kDepth};
  }
  const int top = kDepth + chunk * height, bottom = min(top + height, rows - kDepth);
  *role = strip == 0 || strip == strips - 1 ? Role::kSide : Role::kInner;
  if (*role == Role::kInner) return {left, top, bottom};
  const int middle = (top + bottom) / 2;
  return {left, second_half ? middle : top, second_half ? bottom : middle};
}
// [end layout]

// [begin kernel]
// With one warp to a block, the compiler can see that the lanes never diverge.
template <bool kAligned, class Real>
__global__ __launch_bounds__(32, kWarpsPerSm) void pipeline_kernel(Pass<Real> p,
                                                                   int height) {
  __shared__ Ring<Real> ring;
  Role role;
  const Task task = task_of_block<kDepthOf<Real>>(p.rows, height, &role);
  wait_for_previous_kernel();
  if (task.top == task.bottom || (p.witness.report && *p.witness.report == 0)) return;
  if (role == Role::kInner) {
    stream_strip<kAligned, Role::kInner>(p, task, ring);
  } else if (role == Role::kSide && sizeof(Real) == 4) {  // With doubles, it spills.
    stream_strip<kAligned, Role::kSide>(p, task, ring);
  } else {
    stream_strip<kAligned, Role::kBand>(p, task, ring);
  }
}
// [end kernel]

// [begin launch]
template <class Real>
cudaError_t queue_pipeline(Pass<Real> p, Device device, cudaStream_t stream) {
  constexpr int kDepth = kDepthOf<Real>;
  if (p.steps < kDepth) return queue_tiles(p, device, stream);  // The leftover steps.
  if (p.witness.report) {
    Pass<Real> watch = p;
    watch.next = nullptr;
    SUPERSTEP_TRY(queue_tiles(watch, device, stream));
  }
  // Every task repeats 2 * kDepth rows, so tasks are as tall as one full wave allows.
  const int columns = windows(p.cols, kStrip, kDepth) + 2, middle = p.rows - 2 * kDepth;
  const int fit = std::max(device.sms * kWarpsPerSm / columns, 1);
  const int height = std::min((middle + fit - 1) / fit, 1024);
  const dim3 grid(columns, (middle + height - 1) / height + 2);
  const auto kernel =
      p.is_aligned() ? pipeline_kernel<true, Real> : pipeline_kernel<false, Real>;
  return launch(kernel, grid, 32, device.overlap, stream, p, height);
}

template <class Real>
cudaError_t run(Args<Real> p, cudaStream_t stream) {
  Device device;
  SUPERSTEP_TRY(describe_device(&device));
  // A pipeline needs tall tasks for every warp of the card. Tiles win on less.
  const size_t rows = p.plate.rows, cols = p.plate.cols;
  if (rows <= kStrip || cols <= kStrip ||
      bytes_of(p.plate) < kSmallBytesPerSm * device.sms) {
    return register_tiles(p, stream);
  }
  const auto queue = [&](Pass<Real> pass) {
    return queue_pipeline(pass, device, stream);
  };
  return PassLoop(p, stream, kDepthOf<Real>, queue).run();
}
// [end launch]

}  // namespace

/// \~english Streams strips through a pipeline of time levels. A small plate gets tiles.
/// \~chinese 让条带逐行流过由各时间层组成的流水线。平板较小时改用分块。
cudaError_t register_pipeline(AnyArgs args, cudaStream_t stream) {
  return std::visit([stream](auto p) { return run(p, stream); }, args);
}

}  // namespace superstep::jacobi
