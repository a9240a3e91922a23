/// @file
/// Part of every ladder's test program: its public calls under adverse conditions, and
/// its rungs on smaller cards. The workloads supply the inputs and the references.
#include <algorithm>
#include <array>
#include <future>
#include <latch>
#include <optional>

#include "device_test.hpp"
#include "harness/verify.hpp"
#include "pretence.hpp"
#include "support/graph.hpp"

namespace superstep::harness {
namespace {

/// One rung's own stream and arrays for one case.
struct Trial {
  Trial(const Workload& workload, size_t rung, const Case& shape, Setup setup = {})
      : rung(rung), problem(workload.make(shape, setup)) {}

  Launcher bind() const { return problem->bind(rung, stream.get()); }
  Verdict verify() const { return harness::verify(*problem, bind()); }
  Verdict verify_one_call() const { return harness::verify_one_call(*problem, bind()); }

  size_t rung;
  Stream stream = make_stream();
  std::unique_ptr<Problem> problem;
};

bool is_public(const RungInfo& rung) { return rung.name.starts_with("library"); }
bool is_ours(const RungInfo& rung) { return !rung.is_ceiling && rung.name != "vendor"; }

/// Calls `test(workload, rung)` for each chosen rung.
void for_each_rung(bool (*chosen)(const RungInfo&),
                   const std::function<void(const Workload&, size_t)>& test,
                   const std::vector<Workload>& among = workloads()) {
  bool found = false;
  for (const Workload& workload : among) {
    for (size_t rung = 0; rung < workload.rungs.size(); ++rung) {
      const RungInfo& info = workload.rungs[rung];
      if (!chosen(info) || unmet_need(info.needs)) continue;
      SCOPED_TRACE(workload.name + "/" + info.name);
      found = true;
      test(workload, rung);
    }
  }
  if (found) return;
  GTEST_SKIP() << (chosen == is_public ? "the ladder has no public call"
                                       : "this GPU runs none of the rungs");
}

Case largest_tested(const Workload& workload) {
  return std::ranges::max(workload.tested, {}, &Case::size);
}

/// Whether the contract says that the call waits, and so cannot be captured.
bool waits(const Workload& workload) {
  const std::array prefixes = {"upload", "download", "heat_settle", "heat_stop"};
  return std::ranges::any_of(
      prefixes, [&](const char* prefix) { return workload.name.starts_with(prefix); });
}

using EveryCall = GpuTest;

TEST_F(EveryCall, WorksFromSeveralThreadsAndStreamsAtOnce) {
  for_each_rung(is_public, [](const Workload& workload, size_t rung) {
    const auto make = [&](uint64_t seed) {
      return Trial(workload, rung, largest_tested(workload), {seed, seed % 2});
    };
    const std::array trials = {make(1), make(2), make(3), make(4)};
    std::array<Launcher, trials.size()> launchers;
    std::ranges::transform(trials, launchers.begin(), &Trial::bind);
    for (int round = 0; round < 3; ++round) {
      for (const Trial& trial : trials) trial.problem->poison();
      SUPERSTEP_CHECK(cudaDeviceSynchronize());
      std::latch start(trials.size());
      std::array<std::future<cudaError_t>, trials.size()> calls;
      for (size_t i = 0; i < trials.size(); ++i) {
        calls[i] = std::async(std::launch::async, [&, i] {
          start.arrive_and_wait();
          SUPERSTEP_TRY(launchers[i](0));
          return cudaStreamSynchronize(trials[i].stream.get());
        });
      }
      for (auto& call : calls) EXPECT_EQ(call.get(), cudaSuccess);
      for (const Trial& trial : trials) EXPECT_EQ(trial.problem->check(), Verdict{});
    }
  });
}

TEST_F(EveryCall, ReplaysInAGraphOrRefusesWithoutSpoilingTheCapture) {
  for_each_rung(is_public, [](const Workload& workload, size_t rung) {
    const Trial trial(workload, rung, largest_tested(workload));
    const cudaStream_t stream = trial.stream.get();
    const Launcher launch = trial.bind();
    ASSERT_EQ(verify(*trial.problem, launch), Verdict{});  // The workspace has grown.
    Graph graph;
    cudaError_t status = cudaSuccess;
    const cudaError_t captured = capture(stream, &graph, [&] {
      status = launch(0);
      return cudaSuccess;
    });
    cudaGetLastError();  // A spoilt capture must not fail the next workload too.
    ASSERT_EQ(captured, cudaSuccess) << "the call spoilt the capture";
    ASSERT_EQ(status,
              waits(workload) ? cudaErrorStreamCaptureUnsupported : cudaSuccess);
    const auto replay = [&](size_t) { return cudaGraphLaunch(graph.get(), stream); };
    EXPECT_EQ(verify(*trial.problem, waits(workload) ? launch : replay), Verdict{});
  });
}

/// What setting up and one call return.
cudaError_t status_of(const Trial& trial) {
  try {
    const Launcher launch = trial.bind();
    SUPERSTEP_TRY(launch(0));
    return cudaStreamSynchronize(trial.stream.get());
  } catch (const CudaError& error) {
    return error.status();
  }
}

// Each allocation fails in turn, until the call needs no more.
TEST_F(EveryCall, ReportsAShortageOfMemoryAndLeavesNothingBehind) {
  for_each_rung(is_public, [](const Workload& workload, size_t rung) {
    const Trial trial(workload, rung, largest_tested(workload));
    ASSERT_EQ(trial.verify(), Verdict{});  // The problem may allocate on first use.
    for (int granted = 0;; ++granted) {
      SCOPED_TRACE("allocations granted: " + std::to_string(granted));
      trial.problem->poison();
      Shortage shortage(granted);
      const cudaError_t status = status_of(trial);
      EXPECT_EQ(shortage.held, 0) << "it leaks";
      EXPECT_EQ(cudaGetLastError(), cudaSuccess) << "the next launch gets the blame";
      ASSERT_EQ(status, shortage.refused ? cudaErrorMemoryAllocation : cudaSuccess);
      if (shortage.refused == 0) break;
    }
    EXPECT_EQ(trial.problem->check(), Verdict{});
  });
}

/// Aligned and misaligned by turns.
void expect_right(const Workload& workload, size_t rung, const std::vector<Case>& cases,
                  Verdict (Trial::*judge)() const = &Trial::verify) {
  size_t round = 0;
  for (const Case& shape : cases) {
    const Trial trial(workload, rung, shape, {.seed = round + 1, .offset = round % 2});
    EXPECT_EQ((trial.*judge)(), Verdict{}) << "case " << shape.name();
    ++round;
  }
}

/// The rung's two largest cases that are small, or failing that, its two smallest.
std::vector<Case> small_cases(const Workload& workload, size_t rung) {
  const auto is_small = [](const Case& shape) {
    constexpr size_t kMost[] = {20'000, 10'000, 1 << 22};  // By number of dimensions.
    return shape.size() <= kMost[std::min<size_t>(shape.dims.size(), 3) - 1];
  };
  std::vector<Case> cases = workload.tested;
  std::erase_if(cases, [&](const Case& shape) {
    return workload.rungs[rung].why_not(shape).has_value();
  });
  std::ranges::sort(cases, std::greater{}, &Case::size);
  while (cases.size() > 2) {
    cases.erase(is_small(cases.front()) ? cases.end() - 1 : cases.begin());
  }
  return cases;
}

// `./course test --sanitize` gives these to each sanitizer. Launches are what is slow
// there, so each case gets one call.
class SmallCases : public GpuTest, public testing::WithParamInterface<size_t> {};

TEST_P(SmallCases, PassOnEveryRung) {
  const auto test = [](const Workload& workload, size_t rung) {
    expect_right(workload, rung, small_cases(workload, rung), &Trial::verify_one_call);
  };
  for_each_rung(is_ours, test, {workloads().at(GetParam())});
}

INSTANTIATE_TEST_SUITE_P(, SmallCases, testing::Range(size_t{0}, workloads().size()),
                         [](const auto& info) { return workloads()[info.param].name; });

class SmallerCard : public GpuTest, public testing::WithParamInterface<Card> {
 protected:
  void SetUp() override {
    GpuTest::SetUp();
    if (IsSkipped() || HasFailure()) return;
    const Card& card = GetParam();
    if (compute_capability() < card.capability ||
        attribute(cudaDevAttrMultiProcessorCount) < card.sms) {
      GTEST_SKIP() << "this GPU is too small to act as a " << card.name;
    }
    pretence_.emplace(card);
    ASSERT_EQ(compute_capability(), card.capability);
  }

 private:
  std::optional<PretendedCard> pretence_;
};

TEST_P(SmallerCard, RunsEveryRungThatItQualifiesFor) {
  for_each_rung(is_ours, [](const Workload& workload, size_t rung) {
    expect_right(workload, rung, small_cases(workload, rung));
  });
}

// Some timed cases are added, since they are large enough to take other paths.
TEST_P(SmallerCard, RunsEveryCall) {
  for_each_rung(is_public, [](const Workload& workload, size_t rung) {
    std::vector<Case> cases = workload.tested;
    for (const Case& shape : workload.timed) {
      if (workload.is_sweep && shape.size() <= 1 << 22) {
        cases.push_back(shape);
      }
    }
    expect_right(workload, rung, cases);
  });
}

INSTANTIATE_TEST_SUITE_P(As, SmallerCard, testing::Values(kT4, kRtx3060),
                         [](const auto& info) {
                           return "sm_" + std::to_string(info.param.capability);
                         });

}  // namespace
}  // namespace superstep::harness
