/// @file
/// `advance_heat` and `settle_heat` on plates with a known ending.
#include <algorithm>
#include <cmath>
#include <superstep/heat.hpp>

#include "../../chapters/12-heat/jacobi/reference.hpp"
#include "device_test.hpp"
#include "harness/guarded_array.hpp"
#include "harness/random.hpp"
#include "library/on_device.hpp"
#ifndef SUPERSTEP_EXECUTOR
#include "library/generic/pretence.hpp"
#include "support/graph.hpp"
#endif

namespace superstep {
namespace {

/// A plate on the device, and a twin on the host that plain loops advance.
template <class Real>
struct Twins {
  size_t rows, cols;
  std::vector<Real> host;
  harness::GuardedArray<Real> grid, spare;

  /// `value(y, x)` gives each point's start.
  template <class Value>
  Twins(size_t rows, size_t cols, Value value)
      : rows(rows), cols(cols), grid(rows * cols), spare(rows * cols) {
    for (size_t i = 0; i < rows * cols; ++i) host.push_back(value(i / cols, i % cols));
    grid.upload(host);
  }

  Plate<Real> plate() { return {grid.data(), spare.data(), rows, cols}; }

  /// Returns the steps taken.
  size_t run_on_host(Real tolerance, size_t max_steps) {
    for (size_t step = 1; step <= max_steps; ++step) {
      if (jacobi::reference_step(host, rows, cols) < tolerance) return step;
    }
    return max_steps;
  }

  Settling expect_same_ending(Real tolerance, size_t max_steps) {
    Settling outcome;
    SUPERSTEP_CHECK(settle_heat(plate(), tolerance, max_steps, &outcome));
    EXPECT_EQ(outcome.steps, run_on_host(tolerance, max_steps));
    expect_same_points();
    return outcome;
  }

  void expect_same_points() {
    EXPECT_TRUE(grid.download() == host) << rows << "x" << cols;
    EXPECT_FALSE(grid.check_guards("the grid") || spare.check_guards("the spare"));
  }
};

/// Edges at max(x, y), and 0 inside.
template <class Real>
Twins<Real> exercise(size_t size) {
  return Twins<Real>(size, size, [size](size_t y, size_t x) {
    return std::min(x, y) == 0 || std::max(x, y) == size - 1 ? std::max(x, y) : 0;
  });
}

template <class Real>
class Heat : public DeviceTest {};
template <class Real>
class HeatOnGpu : public GpuTest {};
using AdvanceHeat = DeviceTest;
using HeatAtScale = GpuTest;
using Reals = testing::Types<float, double>;
TYPED_TEST_SUITE(Heat, Reals);
TYPED_TEST_SUITE(HeatOnGpu, Reals);

TYPED_TEST(Heat, SolvesTheExercise) {
  auto twins = exercise<TypeParam>(12);
  // [begin usage]
  superstep::Settling outcome;
  const TypeParam tolerance = 0.001;
  cudaError_t status =
      superstep::settle_heat(twins.plate(), tolerance, 10000, &outcome);
  // [end usage]
  ASSERT_EQ(status, cudaSuccess);
  EXPECT_TRUE(outcome.settled);
  EXPECT_EQ(outcome.steps, 153u);
  const auto points = twins.grid.download();
  EXPECT_EQ(std::count_if(points.begin(), points.end(), [](auto t) { return t > 5.5; }),
            120);
}

TEST_F(AdvanceHeat, TheManualsExampleRuns) {
  auto twins = exercise<float>(12);
  float *d_grid = twins.grid.data(), *d_spare = twins.spare.data();
  const cudaStream_t stream = nullptr;
  // [begin advance]
  const superstep::Plate<float> plate{d_grid, d_spare, 12, 12};
  cudaError_t status = superstep::advance_heat(plate, 5, stream);  // Ends in d_grid.
  // [end advance]
  ASSERT_EQ(status, cudaSuccess);
  twins.run_on_host(0, 5);
  twins.expect_same_points();
}

TYPED_TEST(Heat, TellsSettlingOnTheLastStepFromRunningOut) {
  EXPECT_TRUE(exercise<TypeParam>(12).expect_same_ending(0.001, 153).settled);
  EXPECT_FALSE(exercise<TypeParam>(12).expect_same_ending(0.001, 152).settled);
  EXPECT_FALSE(exercise<TypeParam>(12).expect_same_ending(0.001, 0).settled);
}

/// With aligned rows and without. They settle within 90 steps.
template <class Real>
void expect_square_plates_to_match(size_t side) {
  harness::Random random(1);
  for (size_t cols : {side, side + 1}) {
    Twins<Real> twins(side - 3, cols,
                      [&](size_t, size_t) { return random.real(-1, 1); });
    SUPERSTEP_CHECK(advance_heat(twins.plate(), 17));
    twins.run_on_host(0, 17);
    twins.expect_same_points();
    if (!harness::kOnExecutor) {
      EXPECT_TRUE(twins.expect_same_ending(0.21, 90).settled);
    }
  }
}

constexpr size_t kSideForFourSms = 420;  // Enough for them to take the pipeline.

TYPED_TEST(Heat, LargePlatesMatchSingleSteps) {
  expect_square_plates_to_match<TypeParam>(harness::kOnExecutor ? kSideForFourSms
                                                                : 2400);
}

// The pipeline's narrowest shapes: two strips, or hardly more rows than its bands.
TYPED_TEST(HeatOnGpu, ThinPlatesMatchSingleSteps) {
  harness::Random random(3);
  for (auto [rows, cols] : {std::pair{129, 40'001}, {40'001, 129}, {23'000, 224}}) {
    Twins<TypeParam> twins(rows, cols,
                           [&](size_t, size_t) { return random.real(-1, 1); });
    SUPERSTEP_CHECK(advance_heat(twins.plate(), 33));
    twins.run_on_host(0, 33);
    twins.expect_same_points();
  }
}

// A fused multiply-add would round these differently.
TYPED_TEST(Heat, SubnormalNumbersMatchSingleSteps) {
  harness::Random random(2);
  Twins<TypeParam> twins(30, 260, [&](size_t, size_t) {
    return random.integer(0, 1000) * std::numeric_limits<TypeParam>::denorm_min();
  });
  SUPERSTEP_CHECK(advance_heat(twins.plate(), 9));
  twins.run_on_host(0, 9);
  twins.expect_same_points();
}

// The spike moves fastest at first, and is still long before the far bump is.
TYPED_TEST(HeatOnGpu, KeepsGoingWhenTheWitnessFallsStill) {
  for (auto [rows, cols] : {std::pair{60, 700}, {130, 40'000}}) {  // Tiles; pipeline.
    Twins<TypeParam> twins(rows, cols, [](size_t y, size_t x) {
      const double distance = std::hypot(y - 30.0, x - 600.0);
      return y == 1 && x == 1 ? 100 : 1 + 50 * std::exp(-distance * distance / 100);
    });
    const Settling outcome = twins.expect_same_ending(0.05, 5000);
    EXPECT_TRUE(outcome.settled);
    EXPECT_GT(outcome.steps, 150u);
  }
}

// Down there the largest change no longer falls steadily.
TYPED_TEST(HeatOnGpu, StopsAtTheFirstStepEvenAtRoundingLevel) {
  for (int ulps : {1, 8, 9, 17, 33}) {
    const TypeParam tolerance = ulps * std::numeric_limits<TypeParam>::epsilon();
    EXPECT_GT(exercise<TypeParam>(21).expect_same_ending(tolerance, 4000).steps, 500u);
  }
}

TYPED_TEST(Heat, ANanNeverSettles) {
  Twins<TypeParam> twins(5, 5,
                         [](size_t y, size_t x) { return y == 2 && x == 0 ? NAN : 0; });
  Settling outcome;
  SUPERSTEP_CHECK(settle_heat(twins.plate(), TypeParam{1}, 20, &outcome));
  EXPECT_FALSE(outcome.settled);
  EXPECT_EQ(outcome.steps, 20u);
}

TYPED_TEST(Heat, RefusesBadArgumentsAndTouchesNothing) {
  using Real = TypeParam;
  auto twins = exercise<Real>(12);
  Real *grid = twins.grid.data(), *spare = twins.spare.data();
  for (Plate<Real> bad : std::vector<Plate<Real>>{{grid, nullptr, 12, 12},
                                                  {grid, grid + 143, 12, 12},
                                                  {grid, spare, 12, ~size_t{0}}}) {
    EXPECT_EQ(advance_heat(bad, 1), cudaErrorInvalidValue);
  }
  Settling outcome;
  for (Real bad : {0.0f, -1.0f, NAN}) {
    EXPECT_EQ(settle_heat(twins.plate(), bad, 1, &outcome), cudaErrorInvalidValue);
  }
  EXPECT_EQ(advance_heat(Plate<Real>{nullptr, nullptr, 0, 12}, 1), cudaSuccess);
  twins.expect_same_points();
}

// Only the last rows are warm, and in so few steps no heat leaves a plate of just
// those.
TEST_F(HeatAtScale, IndexesPast2To31) {
  const size_t cols = 4100, rows = (size_t{1} << 31) / cols + 60, points = rows * cols;
  if (auto reason = lack_of_memory(2 * points * sizeof(float))) GTEST_SKIP() << *reason;
  harness::Random random(1);
  Twins<float> end(100, cols,
                   [&](size_t y, size_t) { return y < 60 ? 0 : random.real(-1, 1); });
  const size_t bytes = end.host.size() * sizeof(float);
  const auto grid = make_device_array<float>(points);
  const auto spare = make_device_array<float>(points);
  float* const last_rows = grid.get() + points - end.host.size();
  SUPERSTEP_CHECK(cudaMemset(grid.get(), 0, points * sizeof(float)));
  SUPERSTEP_CHECK(cudaMemset(spare.get(), harness::kPoison, points * sizeof(float)));
  SUPERSTEP_CHECK(cudaMemcpy(last_rows, end.grid.data(), bytes, cudaMemcpyDefault));

  const Plate<float> plate{grid.get(), spare.get(), rows, cols};
  SUPERSTEP_CHECK(advance_heat(plate, 19));
  Settling outcome;
  SUPERSTEP_CHECK(settle_heat(plate, 1e-6f, 35, &outcome));
  EXPECT_EQ(outcome.steps, 35u);
  SUPERSTEP_CHECK(cudaMemcpy(end.grid.data(), last_rows, bytes, cudaMemcpyDefault));
  end.run_on_host(0, 19 + 35);
  end.expect_same_points();
}

#ifndef SUPERSTEP_EXECUTOR  // It has no graphs, and cannot pretend.
// The same kernels, on plates that are small enough for a sanitizer.
TYPED_TEST(HeatOnGpu, EveryKernelRunsOnFourSms) {
  Card card = kT4;
  card.capability = harness::compute_capability();
  card.sms = 4;
  const PretendedCard pretence(card);
  expect_square_plates_to_match<TypeParam>(kSideForFourSms);
}

TYPED_TEST(HeatOnGpu, ReplaysInAGraph) {
  auto twins = exercise<TypeParam>(300);
  const Stream stream = make_stream();
  Graph graph;
  SUPERSTEP_CHECK(capture(stream.get(), &graph, [&] {
    return advance_heat(twins.plate(), 21, stream.get());
  }));
  for (int i = 0; i < 3; ++i)
    SUPERSTEP_CHECK(cudaGraphLaunch(graph.get(), stream.get()));
  twins.run_on_host(0, 63);
  twins.expect_same_points();
}
#endif

}  // namespace
}  // namespace superstep
