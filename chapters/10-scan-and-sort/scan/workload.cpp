/// @file
/// The scan's workloads: which code runs on which cases.
#include "workload.hpp"

#include <superstep/scan.hpp>

#include "rung_table.hpp"
#include "vendor.hpp"

namespace superstep::scan {
namespace {

using harness::Case;

harness::Launcher bind_library(Problem& problem, cudaStream_t stream) {
  const auto scanner = std::make_shared<Scanner>(problem.args(0).n, stream);
  return [&problem, scanner](size_t turn) {
    const Args p = problem.args(turn);
    return scanner->inclusive_sum(p.in, p.n, p.out);
  };
}

harness::Launcher bind_vendor([[maybe_unused]] Problem& problem,
                              [[maybe_unused]] cudaStream_t stream) {
#ifdef SUPERSTEP_EXECUTOR
  return {};
#else
  size_t bytes = 0;
  Args query = problem.args(0);
  query.scratch = nullptr;
  SUPERSTEP_CHECK(vendor(query, bytes, stream));
  const std::shared_ptr<char> scratch = make_device_array<char>(bytes);
  return [&problem, scratch, bytes, stream](size_t turn) mutable {
    Args p = problem.args(turn);
    p.scratch = scratch.get();
    return vendor(p, bytes, stream);
  };
#endif
}

harness::Launcher bind_copy(Problem& problem, cudaStream_t stream) {
  return [&problem, stream](size_t turn) {
    const Args p = problem.args(turn);
    return cudaMemcpyAsync(p.out, p.in, p.n * sizeof(float), cudaMemcpyDeviceToDevice,
                           stream);
  };
}

template <class P>
harness::Workload workload(const std::string& name, const std::vector<Case>& timed,
                           std::vector<harness::Contender<P>> contenders = {}) {
  contenders.push_back({{.name = "library"}, bind_library});
  const auto fits = [](const Case& c) { return c.size() >> 31 == 0; };
  contenders.push_back({{"vendor", "gpu", "size < 2^31", fits}, bind_vendor});
  contenders.push_back({{.name = "copy", .is_ceiling = true}, bind_copy});

  // Around a pack, a row and a tile; then past 32 tiles and past 1,024.
  std::vector<Case> tested = {0, 1, 6, 129, kTile + 3};
  if (!harness::kOnExecutor) {
    tested.insert(tested.end(),
                  {kTile - 1, kTile, 32 * kTile, 32 * kTile + 1, 1025 * kTile + 77});
  }
  return harness::make_workload<P>(name, tested, timed, contenders);
}

}  // namespace
}  // namespace superstep::scan

std::vector<superstep::harness::Workload> superstep::harness::workloads() {
  using namespace scan;
  using scan::Problem;
  // The kernel was tuned on 2^28 aligned elements. The rest shows whether that holds.
  const std::vector<Case> sweep = {1000, 30'011, 1'000'003, 10'000'019, 100'000'007};
  return {workload("scan_f32", {1 << 28}, from_table<Problem>(kRungs)),
          as_sweep(workload<Problem>("scan_f32_sweep", sweep)),
          workload<UnalignedProblem>("scan_f32_unaligned", {100'000'007})};
}
