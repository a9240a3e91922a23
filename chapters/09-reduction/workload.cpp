/// @file
/// The chapter's workloads: which code runs on which cases.
#include "workload.hpp"

#include "ladder.hpp"
#include "rung_table.hpp"
#include "vendor.hpp"

namespace superstep::reduction {
namespace {

using harness::Case;

/// Adds the scratch space that the ladder's rungs use.
class LadderProblem : public Problem<Kind::kCubes, int> {
 public:
  LadderProblem(const Case& shape, const harness::Setup& setup)
      : Problem(shape, setup) {
    ticket_.upload(std::vector{0u});
  }

  Args args(size_t turn) {
    auto* total = reinterpret_cast<Total*>(out_.data());
    return {a_.data(turn), n_, total, partials_.data(), ticket_.data()};
  }

  void poison() {
    Problem::poison();
    partials_.poison();
  }

  harness::Verdict check() const {
    if (auto wrong = partials_.check_guards("the partial sums")) return wrong;
    if (auto wrong = ticket_.check_guards("the ticket")) return wrong;
    if (ticket_.download()[0] != 0) return "the ticket was not left at 0";
    return Problem::check();
  }

 private:
  harness::GuardedArray<Total> partials_{kMaxPartials};
  harness::GuardedArray<unsigned> ticket_{1};
};

/// Sets up a `Library` once, outside the timed region.
template <class P, class Library>
harness::Launcher bind(P& problem, cudaStream_t stream) {
  return [&problem, library = std::make_shared<Library>(stream)](size_t turn) {
    return problem.call(*library, turn);
  };
}

template <class P>
harness::Workload workload(const std::string& name, const std::vector<Case>& timed,
                           std::vector<harness::Contender<P>> contenders = {}) {
  contenders.push_back({{.name = "library"}, bind<P, Reducer>});
  // CUB gives the largest finite float, not infinity, as the minimum of nothing.
  contenders.push_back(
      {{.name = "vendor",
        .needs = "gpu",
        .takes = "0 < size < 2^31",
        .accepts =
            [](const Case& c) { return c.size() > 0 && c.size() < size_t{1} << 31; }},
       nullptr});
  if constexpr (!harness::kOnExecutor) contenders.back().bind = bind<P, Vendor>;

  // Below, at and above a pack, a warp, a block, a tile and a full grid.
  std::vector<Case> tested = {0,   1,   2,    3,    4,    5,    31,   33,   255,
                              256, 257, 1027, 4099, 8191, 8192, 8197, 70001};
  if (!harness::kOnExecutor) {
    tested.insert(tested.end(), {262145, 1 << 20, (1 << 20) + 5, 4'500'007});
  }
  return harness::make_workload<P>(name, tested, timed, contenders);
}

}  // namespace
}  // namespace superstep::reduction

std::vector<superstep::harness::Workload> superstep::harness::workloads() {
  using namespace reduction;
  using reduction::Problem;
  const std::vector<Case> ladder = {1 << 16, 1 << 20, 1 << 24, 1 << 28};
  // The kernel was tuned on the powers of two. The odd sizes show whether that holds.
  const std::vector<Case> sweep = {1000,      1 << 16, 300'007,     1 << 20,
                                   5'000'011, 1 << 24, 100'000'007, 1 << 28};
  Workload cubes = workload("cubes_i32", ladder, from_table<LadderProblem>(kRungs));
  Workload sum = workload<Problem<Kind::kSum, float>>("sum_f32", sweep);
  cubes.timings = {Timing::kQueued, Timing::kGraph};
  sum.timings = {Timing::kQueued, Timing::kGraph, Timing::kAlone};
  return {cubes,
          as_sweep(sum),
          workload<Problem<Kind::kSum, double>>("sum_f64", sweep),
          workload<Problem<Kind::kSum, int>>("sum_i32", sweep),
          workload<Problem<Kind::kDot, float>>("dot_f32", sweep),
          workload<Problem<Kind::kMin, float>>("min_f32", sweep),
          workload<Problem<Kind::kMax, float>>("max_f32", sweep)};
}
