/// @file
/// The sine transform of every row of a plate, by a real FFT no longer than the row.
#pragma once
#include "fft_plan.hpp"
#include "ladder.hpp"
#include "support/handles.hpp"

namespace superstep::steady {

constexpr int kSegment = 32;      // Rows that one thread of the last rung solves.
constexpr size_t kPitchUnit = 8;  // Rows of the spectrum start on a 128-byte line.

// On the way back, the differences in a folded row are this much larger. They are then
// summed along the row, and their rounding errors with them.
constexpr double kDifferenceGain = 32;

/// The transformed inner rows. Element k of a row holds sine modes k and n - k.
struct Spectrum {
  double2* data;
  size_t rows, pitch;
  size_t n;  // Intervals in a row of the plate, so k goes up to n / 2.

  __host__ __device__ size_t segments() const {
    return (rows + kSegment - 1) / kSegment;
  }
};

/// The plans and the memory for one shape of plate.
class RowTransform {
 public:
  cudaError_t create(size_t rows, size_t cols);

  const Spectrum& spectrum() const { return spectrum_; }
  /// Room for four rows of the spectrum per segment.
  double2* spare() const { return spectrum_.data + spectrum_.rows * spectrum_.pitch; }

  /// From the source and the edges to the spectrum.
  cudaError_t forward(const Args& p, cudaStream_t stream) const;
  /// From the spectrum to the interior of the grid.
  cudaError_t backward(const Args& p, cudaStream_t stream) const;

 private:
  Spectrum spectrum_{};
  FftPlan forward_, backward_;
  DeviceArray<double2> memory_;
};

}  // namespace superstep::steady
