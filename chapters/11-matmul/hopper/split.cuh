/// @file
/// The pass before the split product: scales each row of A and column of B, splits it
/// into FP16 halves, and decides whether that kept enough of it.
#pragma once
#include <cooperative_groups.h>
#include <cuda_fp16.h>

#include "launch.cuh"
#include "verdict.cuh"

namespace superstep::hopper {

constexpr int kSplitTerms = 32;  // And as many lines, in one warp's patch.
constexpr int kSplitWarps = 8;

/// The rows of A, or the columns of B.
struct Lines {
  const float* data;
  size_t ld;
  bool contiguous;  // Whether a line's terms are next to each other.
  int count;
  uint4* halves;  // For each line and patch, 32 high halves and then 32 low ones.
  float* roots;   // For each line, the square root of what it was divided by.
};

struct SplitJob {
  Lines lines[2];
  int k, patches;
  unsigned groups_of_a;  // Clusters that take 32 rows of A; the rest take columns of B.
  Finding* findings;     // One for each cluster.

  unsigned groups() const { return groups_of_a + pieces(lines[1].count, 32); }
};

using Patch =
    uint4[kSplitTerms][9];  // Rows of 128 bytes, padded against bank conflicts.

/// A patch as it is stored: its corner, and how much of the matrix lies beyond that.
struct Corner {
  const float* data;
  int rows, cols;
};

__device__ inline Corner corner_of(const Lines& lines, int first_line, int at, int k) {
  const int first_term = at * kSplitTerms;
  const int lines_left = lines.count - first_line, terms_left = k - first_term;
  if (lines.contiguous)
    return {lines.data + first_line * lines.ld + first_term, lines_left, terms_left};
  return {lines.data + first_term * lines.ld + first_line, terms_left, lines_left};
}

/// Gives each lane a stored column of patch `at`, with zeros beyond the matrix.
__device__ inline void load_terms(const Lines& lines, int first_line, int at, int k,
                                  float (&x)[kSplitTerms]) {
  const Corner corner = corner_of(lines, first_line, at, k);
  const int lane = threadIdx.x % 32, rows = lane < corner.cols ? corner.rows : 0;
  const float* from = corner.data + lane;
#pragma unroll
  for (int i = 0; i < kSplitTerms; ++i, from += lines.ld)
    x[i] = i < rows ? __ldcg(from) : 0;
}

/// Asks L2 for both ends of each stored row of a patch.
__device__ inline void prefetch_terms(const Lines& lines, int first_line, int at,
                                      int k) {
  const Corner corner = corner_of(lines, first_line, at, k);
  const int lane = threadIdx.x % 32;
  if (lane >= corner.rows || corner.cols <= 0) return;
  const float* row = corner.data + lane * lines.ld;
  prefetch_to_l2(row), prefetch_to_l2(row + min(kSplitTerms, corner.cols) - 1);
}

__device__ inline void transpose(float (&x)[kSplitTerms], Patch& patch) {
  const int lane = threadIdx.x % 32;
  __syncwarp();  // The patch's last readers are done.
#pragma unroll
  for (int i = 0; i < kSplitTerms; ++i) reinterpret_cast<float*>(patch[i])[lane] = x[i];
  __syncwarp();  // The patch is complete before it is read across.
#pragma unroll
  for (int i = 0; i < kSplitTerms / 4; ++i) {
    const float4 four = reinterpret_cast<const float4*>(patch[lane])[i];
    x[4 * i] = four.x, x[4 * i + 1] = four.y, x[4 * i + 2] = four.z,
          x[4 * i + 3] = four.w;
  }
}

// [begin halves]
/// Splits a lane's terms into its row of the patch. Counts the large and the tiny, and
/// keeps a large one as a witness.
__device__ inline void split_patch(const float (&x)[kSplitTerms], float factor,
                                   Patch& patch, int& large, int& tiny,
                                   float& witness) {
  float least = kTiny;
  const auto scaled = [&](int i) {
    const float value = x[i] * factor * factor;  // Exact: the factor is a power of two.
    if (fabsf(value) >= kLarge) ++large, witness = value;
    least = fminf(least, fabsf(value));
    return value;
  };
#pragma unroll
  for (int i = 0; i < kSplitTerms; i += 8) {
    alignas(16) __half2 high[4], low[4];
#pragma unroll
    for (int j = 0; j < 4; ++j) {
      const float first = scaled(i + 2 * j), second = scaled(i + 2 * j + 1);
      high[j] = __floats2half2_rn(first, second);
      low[j] = __floats2half2_rn(first - __low2float(high[j]),
                                 second - __high2float(high[j]));
    }
    patch[threadIdx.x % 32][i / 8] = reinterpret_cast<const uint4&>(high);
    patch[threadIdx.x % 32][i / 8 + 4] = reinterpret_cast<const uint4&>(low);
  }
  if (least >= kTiny) return;  // As nearly always.
#pragma unroll
  for (float term : x) tiny += fabsf(term * factor * factor) < kTiny && term != 0;
}
// [end halves]

// [begin kernel]
// A cluster takes 32 lines, a lane each, and deals their patches to its warps.
static __global__ void __launch_bounds__(32 * kSplitWarps, 3)
    split_kernel(const __grid_constant__ SplitJob job) {
  __shared__ Patch patches[kSplitWarps];
  __shared__ unsigned peaks[32], larges[32], tinies[32];
  __shared__ Roughness roughness;
  const auto cluster = cooperative_groups::this_cluster();
  const int lane = threadIdx.x % 32, side = blockIdx.x >= job.groups_of_a;
  const Lines& lines = job.lines[side];
  const int first_line = 32 * (blockIdx.x - side * job.groups_of_a);
  const int first = blockIdx.y * kSplitWarps + threadIdx.x / 32,
            step = gridDim.y * kSplitWarps;
  Patch& patch = patches[threadIdx.x / 32];
  prefetch_terms(lines, first_line, first, job.k);
  if (threadIdx.x < 32) peaks[lane] = larges[lane] = tinies[lane] = 0;
  if (threadIdx.x == 0) roughness = {};
  __syncthreads();  // The zeros are there before anyone adds to them.
  wait_for_previous_kernel();
  let_next_kernel_start();

  float x[kSplitTerms];
  unsigned peak = 0;  // As bits, which rank a NaN above infinity.
  int at = first;
  for (; at < job.patches; at += step) {
    load_terms(lines, first_line, at, job.k, x);
    if (lines.contiguous) transpose(x, patch);
#pragma unroll
    for (float term : x) peak = max(peak, __float_as_uint(fabsf(term)));
  }
  atomicMax(&peaks[lane], peak);
  cluster.sync();  // Every block's peaks are complete.
#pragma unroll
  for (unsigned block = 0; block < 8; ++block) {
    if (block < gridDim.y)
      peak = max(peak, cluster.map_shared_rank(peaks, block)[lane]);
  }
  const bool is_finite = peak < __float_as_uint(INFINITY);
  // Scaled by 4^shift, the peak is in [2^13, 2^15). 4^shift itself may not be a float.
  const int shift =
      peak > 0 && is_finite ? (14 - ilogbf(__uint_as_float(peak))) >> 1 : 0;

  // Backwards: the last patch is still in registers, and the others are recent in L2.
  int large = 0, tiny = 0;
  float witness = 0;
  for (at -= step; at >= first; at -= step) {
    __syncwarp();  // The patch's last readers are done.
    split_patch(x, __int_as_float((127 + shift) << 23), patch, large, tiny, witness);
    if (at > first) load_terms(lines, first_line, at - step, job.k, x);
    __syncwarp();  // The patch is complete before it is read across.
    uint4* to = lines.halves + (size_t(first_line + lane / 8) * job.patches + at) * 8 +
                lane % 8;
#pragma unroll
    for (int i = 0; i < 32; i += 4, to += size_t{32} * job.patches) {
      if (first_line + i + lane / 8 < lines.count) *to = patch[i + lane / 8][lane % 8];
    }
    if (at > first && lines.contiguous) transpose(x, patch);
  }
  atomicAdd(cluster.map_shared_rank(larges, 0) + lane, large);
  if (tiny > 0) atomicAdd(cluster.map_shared_rank(tinies, 0) + lane, tiny);
  const Roughness own = sum_in_warp(roughness_of(witness));
  if (lane == 0) add_to(cluster.map_shared_rank(&roughness, 0), own);
  cluster.sync();  // The counts are complete, and nobody reads a block that has ended.
  if (first > 0) return;
  lines.roots[first_line + lane] = __int_as_float((127 - shift) << 23);
  const Finding found = finding_of(peak > 0 ? job.k - larges[lane] : 0, tinies[lane],
                                   is_finite, lane == 0 ? roughness : Roughness{});
  if (lane == 0) job.findings[blockIdx.x] = found;
}
// [end kernel]

inline cudaError_t launch_split(const SplitJob& job, cudaStream_t stream) {
  unsigned blocks = 1;
  while (blocks < 8 && blocks * kSplitWarps < unsigned(job.patches)) blocks *= 2;
  const dim3 grid(job.groups(), blocks);
  return launch_clusters(split_kernel, grid, dim3(1, blocks), 32 * kSplitWarps, 0,
                         stream, job);
}

}  // namespace superstep::hopper
