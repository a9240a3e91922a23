/// @file
/// Folds each row so that a real FFT of its own length gives its sine transform.
// [needs gpu]
#include <cub/block/block_scan.cuh>

#include "points.cuh"
#include "right_side.cuh"
#include "row_transform.hpp"
#include "support/allocate.hpp"

namespace superstep::steady {
namespace {

constexpr int kFolds = 2;  // Per thread, so that enough loads are in flight.
constexpr int kScanThreads = 256, kChunks = 4;

__device__ double* own_line(const Spectrum& s) {
  return &s.data[blockIdx.x * s.pitch].x;
}

// [begin fold]
// Mirrored at both edges, a row is odd. Its even-numbered points are then odd, and the
// differences of the others are even: one real FFT keeps the two apart.
__global__ void fold_kernel(Args p, Spectrum s) {
  const auto point = [&](ptrdiff_t x) {
    const ptrdiff_t n = s.n, mirrored = x < 0 ? -x : x > n ? 2 * n - x : x;
    if (mirrored <= 0 || mirrored == n) return 0.0;
    const double b = right_side(p, own_row(), mirrored);
    return mirrored == x ? b : -b;
  };
  const ptrdiff_t first = size_t{blockIdx.y} * kFolds * kRowThreads + threadIdx.x;
  double odd[kFolds], even[kFolds];
  for (int i = 0; i < kFolds; ++i) {
    const ptrdiff_t j = first + i * kRowThreads;
    odd[i] = point(2 * j);
    even[i] = point(2 * j + 1) - point(2 * j - 1);
  }
  for (int i = 0; i < kFolds; ++i) {
    const size_t j = first + i * kRowThreads;
    if (2 * j > s.n) return;
    own_line(s)[j] = even[i] + odd[i];
    if (j > 0) own_line(s)[s.n - j] = even[i] - odd[i];
  }
}
// [end fold]

// [begin unfold]
// Undoes the fold, a block to a row. Differences are undone by a running sum.
__global__ void unfold_kernel(Args p, Spectrum s) {
  using Scan = cub::BlockScan<double, kScanThreads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ Scan::TempStorage storage[kChunks];
  const double* line = own_line(s);
  double* out = p.grid + own_row() * p.cols;
  double before = 0;
  for (size_t start = 0; 2 * start < s.n; start += kChunks * kScanThreads) {
    double left[kChunks], right[kChunks];
    for (int i = 0; i < kChunks; ++i) {
      const size_t j = start + i * kScanThreads + threadIdx.x;
      left[i] = 2 * j < s.n ? line[j] : 0;
      right[i] = 2 * j < s.n && j > 0 ? line[s.n - j] : 0;
    }
    for (int i = 0; i < kChunks; ++i) {
      const size_t x = 2 * (start + i * kScanThreads + threadIdx.x);
      double sum = (left[i] + right[i]) / (2 * kDifferenceGain), total;
      Scan(storage[i]).InclusiveSum(sum, sum, total);
      if (x > 0 && x < s.n) out[x] = (left[i] - right[i]) / 2;
      if (x + 1 < s.n) out[x + 1] = before + sum;
      before += total;
    }
    __syncthreads();  // Every scan has ended before its storage is used again.
  }
}
// [end unfold]

}  // namespace

cudaError_t RowTransform::create(size_t rows, size_t cols) {
  const size_t n = cols - 1, pitch = (n / 2 + kPitchUnit) / kPitchUnit * kPitchUnit;
  spectrum_ = {nullptr, rows - 2, pitch, n};
  size_t work_bytes = 0;
  SUPERSTEP_TRY(forward_.create(CUFFT_D2Z, n, spectrum_.rows, pitch, &work_bytes));
  SUPERSTEP_TRY(backward_.create(CUFFT_Z2D, n, spectrum_.rows, pitch, &work_bytes));
  const size_t size = (spectrum_.rows + 4 * spectrum_.segments()) * pitch;
  SUPERSTEP_TRY(allocate(size * sizeof(double2) + work_bytes, &memory_));
  spectrum_.data = memory_.get();
  SUPERSTEP_TRY(forward_.use(spectrum_.data + size));
  return backward_.use(spectrum_.data + size);
}

cudaError_t RowTransform::forward(const Args& p, cudaStream_t stream) const {
  const dim3 blocks = blocks_for(p.rows, spectrum_.n / 2 / kFolds + 1);
  fold_kernel<<<blocks, kRowThreads, 0, stream>>>(p, spectrum_);
  SUPERSTEP_TRY(cudaGetLastError());
  return forward_.to_complex(spectrum_.data, stream);
}

cudaError_t RowTransform::backward(const Args& p, cudaStream_t stream) const {
  SUPERSTEP_TRY(backward_.to_real(spectrum_.data, stream));
  unfold_kernel<<<spectrum_.rows, kScanThreads, 0, stream>>>(p, spectrum_);
  return cudaGetLastError();
}

}  // namespace superstep::steady
