/// @file
/// The ladder's workloads: which code runs on which cases.
#include "../workload.hpp"

#include "rung_table.hpp"

std::vector<superstep::harness::Workload> superstep::harness::workloads() {
  using P = matmul::Problem<__nv_bfloat16, matmul_bf16::Args>;
  const Contender<P> library{{.name = "library", .needs = "gpu"},
                             matmul::bind<P, Multiplier>};
  std::vector<Contender<P>> ladder = from_table<P>(matmul_bf16::kRungs);
  ladder.push_back(library);

  const std::vector<Case> timed = {
      {1000, 800, 1200}, {4096, 4096, 4096}, {8192, 8192, 8192}, {4093, 4097, 4099}};
  Workload sweep = matmul::workload<P>("matmul_sweep_bf16", matmul::sweep_tests(),
                                       matmul::sweep(), {library});
  sweep.is_sweep = true;
  sweep.timings = {Timing::kQueued, Timing::kGraph};
  Workload rungs =
      matmul::workload("matmul_bf16", matmul::ladder_tests(), timed, ladder);
  rungs.is_throttled = true;
  return {rungs, sweep};
}
