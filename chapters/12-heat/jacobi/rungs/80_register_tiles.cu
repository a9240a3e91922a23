/// @file
/// Change from the previous rung: a block keeps a tile in registers for 16 steps. Each
/// step spoils one more ring of the tile, so tiles overlap and only the middle is kept.
#include "../level.cuh"
#include "../pass_loop.hpp"
#include "support/overlap.cuh"

namespace superstep::jacobi {
namespace {

constexpr int kWarps = 16;  // Each holds `kRows` rows of the tile.
constexpr int kWidth = kStrip, kHalo = kTileSteps;

// [begin borders]
// Each warp's first and last row, for the warps above and below it.
template <class Real>
struct Borders {
  Row<Real> first[kWarps][32], last[kWarps][32];

  template <int kRows>
  __device__ void swap_rows(const Row<Real> (&rows)[kRows], Row<Real>* above,
                            Row<Real>* below) {
    const unsigned lane = threadIdx.x, warp = threadIdx.y;
    __syncthreads();  // Everyone has read the previous step's rows.
    first[warp][lane] = rows[0];
    last[warp][lane] = rows[kRows - 1];
    __syncthreads();  // The neighbouring warps' rows are there.
    *above = last[(warp + kWarps - 1) % kWarps][lane];
    *below = first[(warp + 1) % kWarps][lane];
  }
};
// [end borders]

// A set of a lane's points: bit r for each row, and bit j for each column.
struct Lines {
  unsigned rows = 0, cols = 0;
};

// [begin step]
// Advances a lane's points by one step. Returns whether a `watched` point moved.
template <class Real, int kRows>
__device__ bool step(Row<Real> (&rows)[kRows], Row<Real> above, Row<Real> below,
                     Lines fixed, Lines watched = {}, Real tolerance = 0) {
  Level<Real> level{above, {}};
  level.push(rows[0]);
  bool moved = false;
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    const Row<Real> next = level.push(r + 1 < kRows ? rows[r + 1] : below);
    for (int j = 0; j < kCells; ++j) {
      Real& point = rows[r].at[j];
      moved |= (watched.rows >> r & watched.cols >> j & 1) &
               has_moved(point, next.at[j], tolerance);
      point = (fixed.rows >> r | fixed.cols >> j) & 1 ? point : next.at[j];
    }
  }
  return moved;
}
// [end step]

// [begin kernel]
template <bool kAligned, int kRows, class Real>
__global__ __launch_bounds__(32 * kWarps) void tiles_kernel(Pass<Real> p) {
  // [begin place]
  constexpr int kHeight = kWarps * kRows;
  const bool is_witness = p.witness.report && blockIdx.x == 0;
  const int tile = blockIdx.x - (p.witness.report ? 1 : 0);
  const int across = windows(p.cols, kWidth, kHalo);
  int left = tile % across * (kWidth - 2 * kHalo),
      top = tile / across * (kHeight - 2 * kHalo);
  if (is_witness) {
    left = max(p.witness.col - kWidth / 2, 0) / kCells * kCells;
    top = max(p.witness.row - kHeight / 2, 0);
  }
  const int x = left + threadIdx.x * kCells, y = top + threadIdx.y * kRows;
  const int room = p.cols - x;
  Lines fixed, kept;
  for (int r = 0; r < kRows; ++r) {
    fixed.rows |= unsigned(y + r == 0 || y + r == p.rows - 1) << r;
    kept.rows |= unsigned(is_kept(y + r, top, kHeight, kHalo, p.rows)) << r;
  }
  for (int j = 0; j < kCells; ++j) {
    fixed.cols |= unsigned(x + j == 0 || j == room - 1) << j;
    kept.cols |= unsigned(is_kept(x + j, left, kWidth, kHalo, p.cols)) << j;
  }
  // [end place]
  wait_for_previous_kernel();
  if (p.witness.follows && p.witness.report[-1] == 0) return;

  // [begin steps]
  __shared__ Borders<Real> borders;
  Row<Real> rows[kRows], above, below;
#pragma unroll
  for (int r = 0; r < kRows; ++r) {
    rows[r] = load<kAligned>(p.now + ptrdiff_t{y + r} * p.cols + x,
                             y + r < p.rows ? room : 0);
  }
  if (!is_witness) {
    for (int s = 0; s < p.steps; ++s) {
      borders.swap_rows(rows, &above, &below);
      if (fixed.rows == 0) {  // Nearly every warp: a constant 0 drops the row tests.
        step(rows, above, below, Lines{0, fixed.cols});
      } else {
        step(rows, above, below, fixed);
      }
    }
    let_next_kernel_start();
#pragma unroll
    for (int r = 0; r < kRows; ++r) {
      if (!(kept.rows >> r & kept.cols & 1)) continue;
      store<kAligned>(p.next + ptrdiff_t{y + r} * p.cols + x, room, rows[r]);
    }
    return;
  }
  // [end steps]

  // [begin witness]
  const Lines watched{kept.rows & ~fixed.rows, kept.cols & ~fixed.cols};
  bool moving = true;
  for (int s = 0; s < p.steps; ++s) {
    borders.swap_rows(rows, &above, &below);
    moving &=
        __syncthreads_or(step(rows, above, below, fixed, watched, p.tolerance)) != 0;
  }
  if (threadIdx.x == 0 && threadIdx.y == 0) *p.witness.report = moving;
  // [end witness]
}
// [end kernel]

template <int kRows, class Real>
unsigned count_tiles(const Pass<Real>& pass) {
  return windows(pass.rows, kWarps * kRows, kHalo) * windows(pass.cols, kWidth, kHalo);
}

template <int kRows, class Real>
cudaError_t launch_tiles(Pass<Real> pass, bool overlap, cudaStream_t stream) {
  const unsigned blocks =
      (pass.next ? count_tiles<kRows>(pass) : 0) + (pass.witness.report ? 1 : 0);
  const auto kernel = pass.is_aligned() ? tiles_kernel<true, kRows, Real>
                                        : tiles_kernel<false, kRows, Real>;
  return launch(kernel, blocks, dim3(32, kWarps), overlap, stream, pass);
}

template <class Real>
cudaError_t run(Args<Real> p, cudaStream_t stream) {
  Device device;
  SUPERSTEP_TRY(describe_device(&device));
  const auto queue = [&](Pass<Real> pass) { return queue_tiles(pass, device, stream); };
  return PassLoop(p, stream, kTileSteps, queue).run();
}

}  // namespace

cudaError_t describe_device(Device* device) {
  int id = 0;
  SUPERSTEP_TRY(cudaGetDevice(&id));
  SUPERSTEP_TRY(
      cudaDeviceGetAttribute(&device->sms, cudaDevAttrMultiProcessorCount, id));
  return can_overlap(tiles_kernel<true, 8, float>, &device->overlap);
}

// [begin height]
// Tiles of half the height repeat more rows, but end sooner if each gets its own SM.
template <class Real>
cudaError_t queue_tiles(Pass<Real> pass, Device device, cudaStream_t stream) {
  return count_tiles<4>(pass) < unsigned(device.sms)
             ? launch_tiles<4>(pass, device.overlap, stream)
             : launch_tiles<8>(pass, device.overlap, stream);
}
// [end height]
template cudaError_t queue_tiles(Pass<float>, Device, cudaStream_t);
template cudaError_t queue_tiles(Pass<double>, Device, cudaStream_t);

/// \~english Makes 16 steps per pass on overlapping tiles held in registers.
/// \~chinese 把互相重叠的分块放进寄存器，每遍历一次内存推进 16 步。
cudaError_t register_tiles(AnyArgs args, cudaStream_t stream) {
  return std::visit([stream](auto p) { return run(p, stream); }, args);
}

}  // namespace superstep::jacobi
