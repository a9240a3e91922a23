/// @file
/// The histogram's workloads: which code runs on which cases.
#include "workload.hpp"

#include <superstep/histogram.hpp>

#include "rung_table.hpp"
#include "vendor.hpp"

namespace superstep::byte_counts {
namespace {

using harness::Case;

harness::Launcher bind_library(Problem& problem, cudaStream_t stream) {
  return [&problem, stream](size_t turn) {
    const Args p = problem.args(turn);
    return histogram(p.in, p.n, reinterpret_cast<uint64_t*>(p.counts), stream);
  };
}

harness::Launcher bind_vendor([[maybe_unused]] Problem& problem,
                              [[maybe_unused]] cudaStream_t stream) {
#ifdef SUPERSTEP_EXECUTOR
  return {};
#else
  size_t bytes = 0;
  SUPERSTEP_CHECK(vendor(nullptr, bytes, nullptr, problem.args(0).n, nullptr, stream));
  const std::shared_ptr<char> scratch = make_device_array<char>(bytes);
  return [&problem, scratch, bytes, stream](size_t turn) mutable {
    const Args p = problem.args(turn);
    return vendor(scratch.get(), bytes, p.in, p.n, problem.narrow_counts(), stream);
  };
#endif
}

template <Draw* kDraw>
harness::Workload workload(const std::string& name, const std::vector<Case>& timed,
                           bool whole_ladder = true) {
  using P = ProblemOf<kDraw>;
  std::vector<harness::Contender<P>> contenders;
  if (whole_ladder) contenders = harness::from_table<P>(kRungs);
  contenders.push_back({{.name = "library"}, bind_library});
  const auto fits = [](const Case& c) { return c.size() > 0 && c.size() >> 31 == 0; };
  contenders.push_back({{"vendor", "gpu", "0 < size < 2^31", fits}, bind_vendor});

  // Below and above a pack, a block's share and a full grid's.
  std::vector<Case> tested = {0, 1, 16, 31, 16'401};
  if (!harness::kOnExecutor) tested.insert(tested.end(), {14, 16'384, 9'000'011});
  return harness::make_workload<P>(name, tested, timed, contenders);
}

}  // namespace
}  // namespace superstep::byte_counts

std::vector<superstep::harness::Workload> superstep::harness::workloads() {
  using namespace byte_counts;
  const std::vector<Case> ladder = {1 << 24, 1 << 30};
  // The kernel was tuned on the powers of two. The odd sizes show whether that holds.
  const std::vector<Case> sweep = {1000, 100'003, 3'000'017, 30'000'001, 300'000'007};
  return {workload<uniform>("histogram_u8", ladder),
          workload<constant>("histogram_u8_constant", ladder),
          workload<skewed>("histogram_u8_skewed", ladder),
          as_sweep(workload<uniform>("histogram_u8_sweep", sweep, false))};
}
