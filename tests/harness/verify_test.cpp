/// @file
/// The checker passes a right kernel and rejects each kind of wrong one.
#include "harness/verify.hpp"

#include "device_test.hpp"
#include "doubling_workload.hpp"

namespace superstep::harness {
namespace {

class Verify : public DeviceTest {
 protected:
  /// The right kernel runs first, so that its result is there to be mistaken.
  static void expect_rejected(Flaw flaw, const std::string& words) {
    // With rotation, the executor leaves stray accesses for the guards to catch.
    const harness::Setup setup{.rotate_bytes = 10'000};
    const auto problem =
        doubling({{"right", Flaw::kNone}, {"wrong", flaw}}).make(1000, setup);
    ASSERT_EQ(verify(*problem, problem->bind(0, nullptr)), Verdict{});
    const Verdict verdict = verify(*problem, problem->bind(1, nullptr));
    ASSERT_TRUE(verdict);
    EXPECT_NE(verdict->find(words), std::string::npos) << *verdict;
  }
};

TEST_F(Verify, RejectsNoOutput) { expect_rejected(Flaw::kWritesNothing, "element 0 "); }
TEST_F(Verify, RejectsNan) { expect_rejected(Flaw::kWritesNan, "nan"); }
TEST_F(Verify, RejectsTheIndex) {
  expect_rejected(Flaw::kWritesItsIndex, "element 0 ");
}
TEST_F(Verify, RejectsALostElement) {
  expect_rejected(Flaw::kDropsTheLast, "element 999");
}
TEST_F(Verify, RejectsRelianceOnZeros) {
  expect_rejected(Flaw::kAddsToTheOutput, "nan");
}
TEST_F(Verify, RejectsAStrayRead) {
  expect_rejected(Flaw::kReadsPastTheEnd, "element 999");
}
TEST_F(Verify, RejectsAnOverrun) {
  expect_rejected(Flaw::kWritesPastTheEnd, "past the end");
}
TEST_F(Verify, RejectsAnUnderrun) {
  expect_rejected(Flaw::kWritesBeforeTheStart, "before");
}
TEST_F(Verify, RejectsAFailedLaunch) {
  expect_rejected(Flaw::kTooManyThreads, "launching");
}

TEST_F(Verify, RejectsWhatWorksOnlyOnce) {
  const auto problem = doubling({{"right", Flaw::kNone}}).make(1000, {});
  const Launcher right = problem->bind(0, nullptr);
  int calls = 0;
  const Launcher once = [&](size_t turn) {
    return calls++ ? cudaSuccess : right(turn);
  };
  EXPECT_TRUE(verify(*problem, once).value_or("").starts_with("on the second call"));
}

TEST_F(Verify, EveryCopyOfARotatedInputIsTheSame) {
  const auto problem = doubling({{"right", Flaw::kNone}}).make(1000, {1, 3, 50'000});
  const Launcher right = problem->bind(0, nullptr);
  for (size_t turn = 0; turn < 9; ++turn) {
    EXPECT_EQ(verify(*problem, [&](size_t) { return right(turn); }), Verdict{});
  }
  const GuardedArray<float> rotated(1000, 3, 50'000);
  EXPECT_GE(rotated.data(1), rotated.data(0) + 1000);
}

}  // namespace
}  // namespace superstep::harness
