/// @file
/// The ladder's workloads: which code runs on which cases.
#include "workload.hpp"

#include <superstep/transpose.hpp>

#include "rung_table.hpp"
#include "vendor.hpp"

namespace superstep::transposition {
namespace {

using harness::Case;
using harness::Launcher;

template <class T>
Launcher bind_library(Problem<T>& problem, cudaStream_t stream) {
  return [&problem, stream](size_t turn) {
    const Job<T> p = problem.args(turn);
    return transpose(p.in, p.rows, p.cols, p.out, stream);
  };
}

template <class T>
Launcher bind_vendor(Problem<T>& problem, cudaStream_t stream) {
  return [&problem, call = make_vendor<T>(stream)](size_t turn) {
    return call(problem.args(turn));
  };
}

template <class T>
Launcher bind_copy(Problem<T>& problem, cudaStream_t stream) {
  return [&problem, stream](size_t turn) {
    const Job<T> p = problem.args(turn);
    return cudaMemcpyAsync(p.out, p.in, p.rows * p.cols * sizeof(T),
                           cudaMemcpyDeviceToDevice, stream);
  };
}

template <class T>
harness::Workload workload(
    const std::string& name, const std::vector<Case>& timed,
    std::vector<harness::Contender<Problem<T>>> contenders = {}) {
  contenders.push_back({{.name = "library"}, bind_library<T>});
  contenders.push_back({{.name = "vendor", .needs = "gpu"}, nullptr});
  if constexpr (!harness::kOnExecutor) contenders.back().bind = bind_vendor<T>;
  contenders.push_back({{.name = "copy", .is_ceiling = true}, bind_copy<T>});
  // Vectors, part of a tile, more than one strip, and ragged tiles both ways round.
  std::vector<Case> tested = {{1, 1},    {1, 70},   {70, 1},   {2, 2},   {31, 33},
                              {3, 1400}, {2100, 2}, {127, 72}, {128, 67}};
  // Tall enough for the tiles to go across first, which depends on the size of L2.
  tested.emplace_back(harness::kOnExecutor ? 1401 : 40'001, 65);
  if (!harness::kOnExecutor) tested.insert(tested.end(), {{1024, 512}, {1001, 2003}});
  return harness::make_workload<Problem<T>>(name, tested, timed, contenders);
}

}  // namespace
}  // namespace superstep::transposition

std::vector<superstep::harness::Workload> superstep::harness::workloads() {
  using namespace transposition;
  const Case large{16384, 16384}, odd{7001, 9003}, tall{20'000'003, 3};
  // Shapes that the kernels were not tuned on.
  const std::vector<Case> sweep = {
      {300, 500},      {1080, 1920},  {3001, 4999},   {12000, 9000},   {5, 10'000'019},
      {2'000'000, 24}, {90, 700'001}, {400'009, 150}, {65, 1'000'003}, {30'011, 5003}};
  const auto ladder = from_table<transposition::Problem<float>>(kRungs);
  return {workload<float>("transpose_f32", {large, odd, tall}, ladder),
          as_sweep(workload<float>("transpose_sweep_f32", sweep)),
          workload<double>("transpose_f64", {{8192, 8192}, odd, tall})};
}
