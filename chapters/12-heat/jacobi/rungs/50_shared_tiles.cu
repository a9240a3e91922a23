/// @file
/// Change from the previous rung: a block loads its tile and a halo into shared memory.
// [takes dims[0] <= 65535 * 8]
#include "../resident_loop.hpp"

namespace superstep::jacobi {
namespace {

constexpr int kTileCols = 64, kTileRows = 8;

// [begin kernel]
template <class Real>
__global__ void step_kernel(const Real* now, Real* next, size_t rows, size_t cols) {
  __shared__ Real tile[kTileRows + 2][kTileCols + 2];
  const size_t x = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t y = size_t{blockIdx.y} * blockDim.y + threadIdx.y;
  const size_t i = y * cols + x;
  const bool inside = x < cols && y < rows;
  const bool edge = x == 0 || y == 0 || x == cols - 1 || y == rows - 1;

  constexpr int kPitch = kTileCols + 2;
  Real* mine = &tile[threadIdx.y + 1][threadIdx.x + 1];
  if (inside) *mine = now[i];
  if (inside && !edge) {  // Threads on the tile's rim also fetch the halo.
    if (threadIdx.x == 0) mine[-1] = now[i - 1];
    if (threadIdx.x == kTileCols - 1) mine[1] = now[i + 1];
    if (threadIdx.y == 0) mine[-kPitch] = now[i - cols];
    if (threadIdx.y == kTileRows - 1) mine[kPitch] = now[i + cols];
  }
  __syncthreads();  // The tile is complete before anyone reads a neighbour.
  if (inside) next[i] = edge ? *mine : mean_around(mine, kPitch);
}
// [end kernel]

template <class Real>
cudaError_t run(Args<Real> p, cudaStream_t stream) {
  const size_t rows = p.plate.rows, cols = p.plate.cols;
  const dim3 block(kTileCols, kTileRows);
  const dim3 grid((cols + block.x - 1) / block.x, (rows + block.y - 1) / block.y);
  return iterate_resident(p, stream, [&](const Real* now, Real* next) {
    step_kernel<<<grid, block, 0, stream>>>(now, next, rows, cols);
    return cudaGetLastError();
  });
}

}  // namespace

/// \~english Reads each point from global memory about once, through a shared tile.
/// \~chinese 借助共享内存分块，每个点大约只从全局内存读取一次。
cudaError_t shared_tiles(AnyArgs args, cudaStream_t stream) {
  return std::visit([stream](auto p) { return run(p, stream); }, args);
}

}  // namespace superstep::jacobi
