/// @file
/// Writes a warpgroup's sums to a matrix of any alignment.
#pragma once
#include <cuda_bf16.h>

#include <superstep/matmul.hpp>

#include "wgmma.cuh"

namespace superstep::hopper {

// [begin place]
// A thread holds sums 4 j and 4 j + 1 in one row, at columns 8 j + `own_col()` and the
// next, and sums 4 j + 2 and 4 j + 3 eight rows below them.
__device__ inline int own_row() {
  return threadIdx.x % kGroupThreads / 32 * 16 + threadIdx.x % 32 / 4;
}
__device__ inline int own_col() { return threadIdx.x % 4 * 2; }
// [end place]

constexpr int kWarpRows = 16;
using Shelf = float[kWarpRows][40];  // 32 columns, padded against bank conflicts.
constexpr int kShelvesBytes = 8 * sizeof(Shelf);

template <class T>
struct Output {
  T* c;
  size_t ld;
  int m, n;
  float alpha, beta;

  static Output of(const Product<T>& p) {
    return {p.c, p.ldc, static_cast<int>(p.m), static_cast<int>(p.n), p.alpha, p.beta};
  }

  /// Where one part of the sums waits for the others.
  __device__ Output<float> part(float* partials, size_t index) const {
    return {partials + index * m * n, static_cast<size_t>(n), m, n, 1, 0};
  }

  /// `top` and `left` give the corner of the warpgroup's 64 rows. Neighbours in C are
  /// in different lanes' registers, so each warp rearranges them in its own `Shelf`.
  /// Those are `stride` bytes apart.
  template <int kSums>
  __device__ void store(const float (&sums)[kSums], int top, int left, Shared shelves,
                        unsigned stride = sizeof(Shelf)) const {
    Shelf& shelf = *static_cast<Shelf*>(
        __cvta_shared_to_generic(shelves + threadIdx.x / 32 * stride));
    const int lane = threadIdx.x % 32, first_row = top + own_row() - lane / 4;
    // The vote shows the compiler that the warp stays together. It then computes the
    // descriptors of the caller's `wgmma`s once for the warp, and not in every lane.
    if (__all_sync(0xffffffff, first_row >= m)) return;
#pragma unroll
    for (int first = 0; first < kSums; first += 16) {
      __syncwarp();  // The shelf has been read.
#pragma unroll
      for (int i = 0; i < 16 && first + i < kSums; i += 2) {
        float* pair = &shelf[lane / 4 + i % 4 * 4][i / 4 * 8 + own_col()];
        *reinterpret_cast<float2*>(pair) = {sums[first + i], sums[first + i + 1]};
      }
      __syncwarp();  // The shelf is full.
      const int x = 2 * first + lane;
      if (x < 2 * kSums && left + x < n) store_column(shelf, first_row, left + x);
    }
  }

  __device__ void store_column(const Shelf& shelf, int first_row, int col) const {
    T* to = c + first_row * ld + col;
    const int rows = m - first_row;
    float values[kWarpRows];
#pragma unroll
    for (int y = 0; y < kWarpRows; ++y) values[y] = alpha * shelf[y][threadIdx.x % 32];
    if (beta != 0) {
#pragma unroll
      for (int y = 0; y < kWarpRows; ++y)
        values[y] += beta * float(to[min(y, rows - 1) * ld]);
    }
#pragma unroll
    for (int y = 0; y < kWarpRows; ++y, to += ld) {
      if (y < rows) *to = T(values[y]);
    }
  }
};

}  // namespace superstep::hopper
