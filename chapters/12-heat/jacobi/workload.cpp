/// @file
/// The ladder's workloads: which code runs on which cases.
#include "workload.hpp"

#include "rung_table.hpp"
#include "support/try.hpp"
#ifndef SUPERSTEP_EXECUTOR
#include "support/graph.hpp"
#endif

namespace superstep::jacobi {
namespace {

using harness::Case;
using harness::Launcher;

template <class P>
Launcher bind_library(P& problem, cudaStream_t stream) {
  return [&problem, stream](size_t turn) {
    const auto p = problem.args(turn);
    if (p.tolerance == 0) return advance_heat(p.plate, p.max_steps, stream);
    return settle_heat(p.plate, p.tolerance, p.max_steps, p.outcome, stream);
  };
}

/// One copy of the plate per step: the ceiling of any kernel that makes one step a
/// pass. The copies go to and fro, as the steps do.
template <class P>
Launcher bind_copy(P& problem, cudaStream_t stream) {
  return [p = problem.args(0), stream](size_t) {
    auto *from = p.plate.grid, *to = p.plate.spare;
    for (size_t step = 0; step < p.max_steps; ++step, std::swap(from, to)) {
      SUPERSTEP_TRY(cudaMemcpyAsync(to, from, bytes_of(p.plate),
                                    cudaMemcpyDeviceToDevice, stream));
    }
    return cudaSuccess;
  };
}

#ifndef SUPERSTEP_EXECUTOR  // It has no graphs.
/// The same copies without the host's cost, which is most of a small plate's.
template <class P>
Launcher bind_copy_graph(P& problem, cudaStream_t stream) {
  const auto graph = std::make_shared<Graph>();
  SUPERSTEP_CHECK(
      capture(stream, graph.get(), [&] { return bind_copy(problem, stream)(0); }));
  return [graph, stream](size_t) { return cudaGraphLaunch(graph->get(), stream); };
}
#endif

template <class P>
harness::Workload workload(const std::string& name, const std::vector<Case>& timed,
                           bool whole_ladder) {
  std::vector<harness::Contender<P>> contenders;
  if (whole_ladder) contenders = harness::from_table<P>(kRungs);
  contenders.push_back({{.name = "library"}, bind_library<P>});
  contenders.push_back({{.name = "copy", .is_ceiling = true}, bind_copy<P>});
#ifndef SUPERSTEP_EXECUTOR
  contenders.push_back({{.name = "copy_graph",
                         .takes = "size <= 1 << 22",
                         .accepts = [](const Case& c) { return c.size() <= 1 << 22; },
                         .is_ceiling = true},
                        bind_copy_graph<P>});
#endif
  // No interior, one point, and shapes around the edges of tiles and strips.
  std::vector<Case> tested = {{1, 1}, {2, 5}, {3, 3}, {12, 12}, {9, 130}, {35, 17}};
  if (!harness::kOnExecutor) {
    tested.insert(tested.end(), {{7, 1},
                                 {33, 128},
                                 {100, 129},
                                 {17, 240},
                                 {64, 241},
                                 {257, 516},
                                 {3001, 6},
                                 {5, 3001}});
  }
  return harness::make_workload<P>(name, tested, timed, contenders);
}

}  // namespace
}  // namespace superstep::jacobi

std::vector<superstep::harness::Workload> superstep::harness::workloads() {
  using jacobi::Problem, jacobi::workload;
  const Case small{256, 256}, medium{1024, 1024}, large{8192, 8192}, odd{7001, 9003};
  // Shapes that the kernels were not tuned on.
  const std::vector<Case> sweep = {
      {100, 100}, {500, 700}, {1999, 2001}, {3000, 5000}, {300, 50'001}};
  // A test on the host is too slow for a large plate, so with the test on, the whole
  // ladder is timed on a small one.
  return {workload<Problem<float, false>>("heat_f32", {medium, large, odd}, true),
          workload<Problem<double, false>>("heat_f64", {large}, true),
          workload<Problem<float, true>>("heat_settle_f32", {small}, true),
          workload<Problem<double, true>>("heat_settle_f64", {small}, true),
          workload<Problem<float, true>>("heat_stop_f32", {medium, large}, false),
          workload<Problem<double, true>>("heat_stop_f64", {large}, false),
          as_sweep(workload<Problem<float, false>>("heat_sweep_f32", sweep, false)),
          as_sweep(workload<Problem<double, false>>("heat_sweep_f64", sweep, false))};
}
