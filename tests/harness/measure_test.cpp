/// @file
/// What the benchmark refuses to time.
#include "harness/bench/measure.hpp"

#include "device_test.hpp"
#include "doubling_workload.hpp"

namespace superstep::harness {
namespace {

using Measure = GpuTest;

TEST_F(Measure, GivesAWrongRungNoTime) {
  const Workload workload =
      doubling({{"right", Flaw::kNone}, {"wrong", Flaw::kWritesNan}});
  const Measured measured = measure(workload, 1000, 0);
  EXPECT_EQ(measured.failures, 1);
  ASSERT_FALSE(measured.rows.at(0).empty());
  for (const Json& row : measured.rows.at(0)) {
    EXPECT_TRUE(
        row.at("run_name").get<std::string>().starts_with("doubling/right/1000/"));
    EXPECT_EQ(row.at("run_type"), "aggregate");
  }
}

TEST_F(Measure, GivesAnImpossibleSpeedNoTime) {
  Workload workload = doubling({{"right", Flaw::kNone}});
  workload.cost = [](const Case&) { return Cost{1e18, 0}; };
  const Measured measured = measure(workload, 1000, 0);
  EXPECT_EQ(measured.failures, 1);
  EXPECT_TRUE(measured.rows.at(0).empty());
}

}  // namespace
}  // namespace superstep::harness
