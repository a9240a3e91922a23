/// @file
/// The parts of the checker that need no device.
#include "harness/compare.hpp"

#include <gtest/gtest.h>

#include <set>
#include <vector>

#include "harness/limits.hpp"
#include "harness/random.hpp"

namespace superstep::harness {
namespace {

template <class T>
Verdict compare_one(T actual, Wide<T> expected, double tolerance = 0) {
  return compare<T>({&actual, 1}, {&expected, 1}, tolerance);
}

TEST(Compare, HoldsFloatsToTheTolerance) {
  EXPECT_FALSE(compare_one(1.25f, 1.0, 0.25));
  EXPECT_TRUE(compare_one(1.25f, 1.0, 0.24));
  EXPECT_TRUE(compare_one(0.75f, 1.0, 0.24));
}

TEST(Compare, RejectsNanAndStrayInfinity) {
  EXPECT_TRUE(compare_one(NAN, 1.0, INFINITY));
  EXPECT_TRUE(compare_one(1.0f, NAN, INFINITY));
  EXPECT_TRUE(compare_one(INFINITY, 1.0, 1e30));
  EXPECT_FALSE(compare_one(INFINITY, INFINITY));
}

TEST(Compare, HoldsIntegersExactly) {
  const int64_t large = int64_t{1} << 60;  // A double cannot tell it from large + 1.
  EXPECT_FALSE(compare_one(large, large));
  EXPECT_TRUE(compare_one(large + 1, large, 10));
  EXPECT_TRUE(compare_one(int64_t{5}, (__int128_t{1} << 64) + 5));
}

TEST(Compare, NamesTheFirstWrongElement) {
  EXPECT_EQ(compare<int>(std::vector{1, 7, 9}, std::vector<__int128_t>{1, 2, 3}),
            "element 1 is 7, expected 2");
  EXPECT_TRUE(compare<int>(std::vector{1}, std::vector<__int128_t>{1, 2}));
}

TEST(Limits, RejectsSpeedsAboveThePinRate) {
  EXPECT_FALSE(check_possible({1e9, 0}, 1e-3, 1.1e12));
  EXPECT_TRUE(check_possible({1e9, 0}, 1e-3, 0.9e12));
  EXPECT_TRUE(check_possible({1e9, 0}, 0, 0));
}

TEST(Random, CoversItsRangeAndFollowsItsSeed) {
  Random random(1);
  std::set<int> seen;
  for (int i = 0; i < 1000; ++i) seen.insert(random.integer(-2, 2));
  EXPECT_EQ(seen, (std::set{-2, -1, 0, 1, 2}));
  EXPECT_EQ(Random(7).bits(), Random(7).bits());
  EXPECT_NE(Random(7).bits(), Random(8).bits());
}

}  // namespace
}  // namespace superstep::harness
