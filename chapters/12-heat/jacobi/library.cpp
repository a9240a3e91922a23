/// @file
/// The public entries: they validate, and call the last rung.
#include "ladder.hpp"
#include "steps.hpp"
#include "support/allocate.hpp"
#include "support/arguments.hpp"
#include "support/capture.hpp"
#include "support/try.hpp"

namespace superstep {
namespace jacobi {
Rung register_pipeline;
}  // namespace jacobi

namespace {

template <class Real>
bool is_empty(const Plate<Real>& plate) {
  return plate.rows == 0 || plate.cols == 0;
}

template <class Real>
bool is_usable(const Plate<Real>& plate) {
  constexpr size_t kMaxSide = size_t{1} << 25,
                   kMaxPoints = size_t{1} << jacobi::kIndexBits;
  if (plate.rows > kMaxSide || plate.cols > kMaxSide) return false;
  if (is_empty(plate)) return true;
  const size_t points = plate.rows * plate.cols;
  return points <= kMaxPoints &&
         arguments::are_separate(plate.grid, plate.spare, points);
}

}  // namespace

template <class Real>
cudaError_t advance_heat(Plate<Real> plate, size_t steps, cudaStream_t stream) {
  if (!is_usable(plate)) return cudaErrorInvalidValue;
  if (is_empty(plate)) return cudaSuccess;
  Settling outcome;
  return jacobi::register_pipeline(
      jacobi::Args<Real>{plate, steps, 0, &outcome, nullptr}, stream);
}

template <class Real>
cudaError_t settle_heat(Plate<Real> plate, Real tolerance, size_t max_steps,
                        Settling* outcome, cudaStream_t stream) {
  if (!is_usable(plate) || !(tolerance > 0) || !outcome) return cudaErrorInvalidValue;
  if (is_empty(plate)) {
    *outcome = max_steps > 0 ? Settling{1, true} : Settling{};
    return cudaSuccess;
  }
  SUPERSTEP_TRY(refuse_capture(stream));
  DeviceArray<jacobi::Report> reports;
  SUPERSTEP_TRY(allocate(jacobi::kBatch * sizeof(jacobi::Report), &reports));
  const jacobi::Args<Real> args{plate, max_steps, tolerance, outcome, reports.get()};
  SUPERSTEP_TRY(jacobi::register_pipeline(args, stream));
  return cudaStreamSynchronize(stream);
}

template cudaError_t advance_heat(Plate<float>, size_t, cudaStream_t);
template cudaError_t advance_heat(Plate<double>, size_t, cudaStream_t);
template cudaError_t settle_heat(Plate<float>, float, size_t, Settling*, cudaStream_t);
template cudaError_t settle_heat(Plate<double>, double, size_t, Settling*,
                                 cudaStream_t);

}  // namespace superstep
