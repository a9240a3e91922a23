/// @file
/// The ladder's workloads: which code runs on which cases.
#include "../workload.hpp"

#include "rung_table.hpp"

std::vector<superstep::harness::Workload> superstep::harness::workloads() {
  using P = matmul::Problem<float, matmul_f32::Args>;
  const Contender<P> library{{.name = "library"}, matmul::bind<P, Multiplier>};
  std::vector<Contender<P>> ladder = from_table<P>(matmul_f32::kRungs);
  ladder.push_back(library);
  ladder.push_back(
      {{.name = "library_cuda_cores"}, matmul::bind<P, Multiplier, Cores::kCuda>});

  const std::vector<Case> timed = {{32, 32, 32},       {1000, 800, 1200},
                                   {2048, 2048, 2048}, {4096, 4096, 4096},
                                   {8192, 8192, 8192}, {4093, 4097, 4099}};
  Workload sweep = matmul::workload<P>("matmul_sweep_f32", matmul::sweep_tests(),
                                       matmul::sweep(), {library});
  sweep.is_sweep = true;
  sweep.timings = {Timing::kQueued, Timing::kGraph};
  return {matmul::workload("matmul_f32", matmul::ladder_tests(), timed, ladder), sweep};
}
