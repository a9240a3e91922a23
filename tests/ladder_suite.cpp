/// @file
/// The test program of every ladder: each rung, on each case, aligned and not.
#include <gtest/gtest.h>

#include "device_test.hpp"
#include "harness/verify.hpp"
#include "support/handles.hpp"

namespace superstep::harness {
namespace {

class RungTest : public DeviceTest {
 public:
  RungTest(Workload workload, size_t rung, std::vector<Case> cases)
      : workload_(std::move(workload)), rung_(rung), cases_(std::move(cases)) {}

  void TestBody() override {
    ASSERT_FALSE(cases_.empty()) << "the rung takes none of the tested cases";
    const int seed = testing::UnitTest::GetInstance()->random_seed();
    const Stream stream = make_stream();
    size_t round = 0;
    for (const Case& shape : cases_) {
      if (auto reason = workload_.rungs[rung_].why_not(shape)) GTEST_SKIP() << *reason;
      ++round;
      for (size_t offset : {size_t{0}, 1 + round % 3}) {
        const auto problem = workload_.make(shape, {seed + (round << 20), offset});
        const Verdict wrong = verify(*problem, problem->bind(rung_, stream.get()));
        ASSERT_FALSE(wrong) << "case " << shape.name() << ", offset " << offset << ": "
                            << *wrong << "\nRepeat with --gtest_random_seed=" << seed;
      }
    }
  }

 private:
  Workload workload_;
  size_t rung_;
  std::vector<Case> cases_;
};

void add_test(const Workload& workload, size_t rung, const std::string& name,
              const std::vector<Case>& cases) {
  testing::RegisterTest(workload.name.c_str(), name.c_str(), nullptr, nullptr, __FILE__,
                        __LINE__, [=] { return new RungTest(workload, rung, cases); });
}

/// One test for the cases that a rung takes, and a counted skip for each other case.
void add_tests(const Workload& workload, size_t rung) {
  const RungInfo& info = workload.rungs[rung];
  if (info.is_ceiling) return;
  std::vector<Case> taken;
  for (const Case& shape : workload.tested) {
    if (!info.accepts || info.accepts(shape)) {
      taken.push_back(shape);
    } else {
      add_test(workload, rung, info.name + "/" + shape.name(), {shape});
    }
  }
  add_test(workload, rung, info.name, taken);
}

TEST(Ladder, HasSomethingToTest) {
  ASSERT_FALSE(workloads().empty());
  for (const Workload& workload : workloads()) {
    EXPECT_FALSE(workload.rungs.empty()) << workload.name;
    EXPECT_FALSE(workload.tested.empty()) << workload.name;
    EXPECT_FALSE(workload.timed.empty()) << workload.name;
  }
}

}  // namespace
}  // namespace superstep::harness

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  for (const auto& workload : superstep::harness::workloads()) {
    for (size_t rung = 0; rung < workload.rungs.size(); ++rung) {
      superstep::harness::add_tests(workload, rung);
    }
  }
  return RUN_ALL_TESTS();
}
