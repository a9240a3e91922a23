/// @file
/// The ladder's workloads: which code runs on which cases.
#include "workload.hpp"

#include <utility>

#include "rung_table.hpp"
#include "support/try.hpp"
#ifndef SUPERSTEP_EXECUTOR  // It has no cuFFT.
#include <superstep/steady.hpp>

#include "row_transform.hpp"
#include "vendor.hpp"
#endif

namespace superstep::steady {
namespace {

using harness::Case;
using harness::Launcher;
using Solver = std::function<cudaError_t(Args)>;

/// A method, and how to set it up for one shape outside the timed region.
struct Method {
  harness::RungInfo info;
  std::function<Solver(const Args& shape, cudaStream_t)> prepare;
  bool iterates = false;
};

Method from_rung(const harness::TableRow<Rung>& row) {
  const bool iterates = row.info.needs.empty();  // The others need cuFFT.
  const auto prepare = [=]([[maybe_unused]] const Args& shape, cudaStream_t stream) {
    std::shared_ptr<RowTransform> transform;
#ifndef SUPERSTEP_EXECUTOR
    if (!iterates) {
      transform = std::make_shared<RowTransform>();
      SUPERSTEP_CHECK(transform->create(shape.rows, shape.cols));
    }
#endif
    return [launch = row.launch, transform, stream](Args p) {
      p.transform = transform.get();
      return launch(p, stream);
    };
  };
  return {row.info, prepare, iterates};
}

std::vector<Method> library_and_vendor() {
  std::vector<Method> methods = {{{"library", "gpu"}, {}}, {{"vendor", "gpu"}, {}}};
#ifndef SUPERSTEP_EXECUTOR
  methods[0].prepare = [](const Args& shape, cudaStream_t stream) {
    const auto solver = std::make_shared<SteadySolver>(shape.rows, shape.cols, stream);
    SUPERSTEP_CHECK(solver->status());
    return [solver](Args p) { return solver->solve(p.grid, p.source); };
  };
  methods[1].prepare = [](const Args& shape, cudaStream_t stream) {
    return make_vendor(shape.rows, shape.cols, stream);
  };
#endif
  return methods;
}

/// The best kernel of the other ladder. It knows no source.
Method jacobi() {
  const auto prepare = [](const Args& shape, cudaStream_t stream) {
    const std::shared_ptr spare = make_device_array<double>(shape.rows * shape.cols);
    return [spare, stream](Args p) {
      SUPERSTEP_TRY(clear_interior(p, stream));
      return advance_heat(Plate<double>{p.grid, spare.get(), p.rows, p.cols},
                          p.max_rounds, stream);
    };
  };
  const auto accepts = [](const Case& c) { return c.size() <= 1 << 17; };
  return {{"jacobi", "gpu", "size <= 1 << 17", accepts}, prepare, true};
}

// [begin rounds]
/// The fewest rounds that pass the check, to within 2%. No method is then timed for
/// its stopping test, and all end at the same error.
size_t fewest_rounds(Problem<true>& problem, const Solver& solve) {
  const auto enough = [&](size_t rounds) {
    problem.poison();
    Args p = problem.args(0);
    p.max_rounds = rounds;
    SUPERSTEP_CHECK(solve(p));
    SUPERSTEP_CHECK(cudaDeviceSynchronize());
    return !problem.check();
  };
  const Args shape = problem.args(0);
  const size_t hopeless = 16 * shape.rows * shape.cols;
  size_t low = 0, high = 1;
  while (high < hopeless && !enough(high)) low = std::exchange(high, 2 * high);
  while (high - low > 1 + high / 50) {
    const size_t middle = (low + high) / 2;
    (enough(middle) ? high : low) = middle;
  }
  return high;
}
// [end rounds]

template <bool kKnown>
harness::Workload workload(const std::string& name, const std::vector<Case>& timed,
                           const std::vector<Method>& methods) {
  std::vector<harness::Contender<Problem<kKnown>>> contenders;
  for (const Method& method : methods) {
    const auto bind = [method](Problem<kKnown>& problem, cudaStream_t stream) {
      const Solver solve = method.prepare(problem.args(0), stream);
      size_t rounds = problem.args(0).max_rounds;
      if constexpr (kKnown) {
        if (method.iterates) rounds = fewest_rounds(problem, solve);
      }
      return [&problem, solve, rounds](size_t turn) {
        Args p = problem.args(turn);
        p.max_rounds = rounds;
        return solve(p);
      };
    };
    contenders.push_back({method.info, bind});
  }
  // One unknown, one line of them, odd and even sides, and the edges of segments.
  std::vector<Case> tested = {{3, 3}, {3, 10}, {9, 3}, {4, 4}, {12, 12}};
  if (!kKnown) tested.insert(tested.end(), {{17, 9}, {6, 23}});
  if (!harness::kOnExecutor) {
    tested.insert(tested.end(), {{34, 65}, {35, 98}, {66, 258}, {301, 7}, {5, 2051}});
  }
  return harness::make_workload<Problem<kKnown>>(name, tested, timed, contenders);
}

}  // namespace
}  // namespace superstep::steady

std::vector<superstep::harness::Workload> superstep::harness::workloads() {
  using steady::workload;
  const std::vector<steady::Method> direct = steady::library_and_vendor();
  std::vector<steady::Method> ladder;
  // NOLINTNEXTLINE(performance-inefficient-vector-operation): there are four.
  for (const auto& row : steady::kRungs) ladder.push_back(steady::from_rung(row));
  // The last rung is the library, and the one before it is not a method of its own.
  const std::vector<steady::Method> methods = {steady::jacobi(), ladder[0], ladder[1],
                                               direct[0], direct[1]};
  ladder.insert(ladder.end(), direct.begin(), direct.end());
  const std::vector<Case> squares = {{129, 129},   {257, 257},   {513, 513},
                                     {1025, 1025}, {2049, 2049}, {4097, 4097}};
  // Shapes that the kernels were not tuned on. 1,999 and 4,099 are prime.
  const std::vector<Case> sweep = {{100, 100},   {500, 701},   {2000, 2000},
                                   {2001, 3001}, {4100, 4100}, {300, 50'001},
                                   {50'001, 301}};
  return {
      workload<false>("steady_f64", {{1025, 1025}, {3001, 2001}, {4097, 4097}}, ladder),
      workload<true>("steady_error_f64", squares, methods),
      as_sweep(workload<false>("steady_sweep_f64", sweep, direct))};
}
