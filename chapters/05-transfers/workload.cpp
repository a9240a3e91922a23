/// @file
/// The chapter's workloads: which code runs on which cases.
#include "workload.hpp"

#include <superstep/copy.hpp>

#include "rung_table.hpp"

namespace superstep::transfers {
namespace {

using harness::Case;
using harness::Launcher;

const unsigned kCores = usable_cores();

/// Lends the ladder's rungs their slots and threads.
template <cudaMemcpyKind kKind>
struct LadderProblem : Problem<kKind> {
  using Problem<kKind>::Problem;

  Args args(size_t turn, bool pinned = false) const {
    static Staging staging;
    Args p = Problem<kKind>::args(turn, pinned);
    p.staging = &staging;
    return p;
  }
};

/// Confines this thread, and those that it starts, to its first few cores.
class CoreLimit {
 public:
  explicit CoreLimit(size_t cores) {
    if (sched_getaffinity(0, sizeof before_, &before_) != 0) fail();
    cpu_set_t kept = before_;
    for (size_t core = 0, seen = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &kept) && ++seen > cores) CPU_CLR(core, &kept);
    }
    if (sched_setaffinity(0, sizeof kept, &kept) != 0) fail();
  }
  ~CoreLimit() { sched_setaffinity(0, sizeof before_, &before_); }

 private:
  static void fail() { throw std::runtime_error("could not limit the cores"); }

  cpu_set_t before_{};
};

/// The case is a number of cores, and the size is fixed.
template <cudaMemcpyKind kKind>
struct CoresProblem : Problem<kKind> {
  static constexpr size_t kBytes = size_t{64} << 20;

  static harness::Cost cost(const Case&) { return {kBytes, 0}; }
  CoresProblem(const Case& cores, const harness::Setup& setup)
      : Problem<kKind>(setup.timed ? kBytes : kBytes / 8, setup), limit(cores.size()) {}

  CoreLimit limit;
};

template <class P>
Launcher bind_library(P& problem, cudaStream_t stream) {
  return [&problem, copier = std::make_shared<Copier>(stream)](size_t turn) {
    const Args p = problem.args(turn);
    return copier->copy(p.from, p.bytes, p.to);
  };
}

/// The driver's copy. It goes into the timed stream, so that its end is timed too.
template <class P, bool kPinned>
Launcher bind_driver(P& problem, cudaStream_t stream) {
  return [&problem, stream](size_t turn) {
    const Args p = problem.args(turn, kPinned);
    return cudaMemcpyAsync(p.to, p.from, p.bytes, p.kind, stream);
  };
}

template <class P>
harness::Workload workload(const std::string& name, const std::vector<Case>& tested,
                           const std::vector<Case>& timed,
                           std::vector<harness::Contender<P>> contenders = {}) {
  contenders.push_back({{.name = "library"}, bind_library<P>});
  contenders.push_back({{.name = "vendor"}, bind_driver<P, false>});
  contenders.push_back({{.name = "pinned", .is_ceiling = true}, bind_driver<P, true>});
  return harness::make_workload<P>(name, tested, timed, contenders);
}

template <cudaMemcpyKind kKind>
void add_workloads(const std::string& name, std::vector<harness::Workload>& all) {
  // Nothing, less than a cache line, whole slots, and enough to refill them.
  const size_t slots = harness::kOnExecutor ? 5 : 16;
  all.push_back(workload(name, {0, 5, 2 * kSlotBytes, slots * kSlotBytes + 77},
                         {1 << 26, 1 << 30},
                         harness::from_table<LadderProblem<kKind>>(kRungs)));

  // The copy was tuned on powers of two. The odd sizes show whether that holds.
  all.push_back(workload<Problem<kKind>>(
      name + "_sweep", {300'007},
      {4, 1 << 8, 1 << 12, 1 << 16, 300'007, 1 << 20, 3'000'017, 10'000'019, 40'000'003,
       200'000'033, 1 << 30}));
  all.back().timings = {harness::Timing::kAlone};
  all.back().is_sweep = true;

  std::vector<Case> cores;
  for (unsigned count = 1; count <= std::min(kCores, 16u); count *= 2)
    cores.emplace_back(count);
  all.push_back(workload<CoresProblem<kKind>>(name + "_cores", {1}, cores));
}

}  // namespace
}  // namespace superstep::transfers

std::vector<superstep::harness::Workload> superstep::harness::workloads() {
  std::vector<Workload> all;
  transfers::add_workloads<cudaMemcpyHostToDevice>("upload", all);
  transfers::add_workloads<cudaMemcpyDeviceToHost>("download", all);
  return all;
}
