/// @file
/// `sgemm_versus`: OpenBLAS against cuBLAS, both in FP32, with and without the copies.
// [uses processors openblas cublas]
#include <cublas_v2.h>

#include "../processors/table.hpp"
#include "../sgemm_cpu/openblas.hpp"

namespace superstep::versus {
namespace {

void check_cublas(cublasStatus_t status) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  throw std::runtime_error(std::string("cuBLAS: ") + cublasGetStatusString(status));
}

struct GpuTimes {
  double pinned = kNotMeasured, pageable = kNotMeasured, resident = kNotMeasured;
};

GpuTimes cublas_ms(const Settings& settings, cublasHandle_t cublas, Product pageable) {
  const int n = pageable.n;
  const size_t cells = pageable.cells();
  const auto pinned = make_pinned_array(3 * cells);
  const auto matrices = make_device_array<float>(3 * cells);
  const Product d{matrices.get(), n};
  const auto multiply = [&] {
    const float one = 1, zero = 0;
    check_cublas(cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, d.a, n,
                             d.b(), n, &zero, d.c(), n));
  };
  const auto with_copies = [&](Product h) {
    h.prepare();
    const auto round_trip = [&] {
      copy(d.a, h.a, 2 * cells);  // Both factors.
      multiply();
      copy(h.c(), d.c(), cells);
    };
    const double ms = gpu_ms(settings, round_trip);
    h.verify("cuBLAS");
    return ms;
  };
  return {with_copies({pinned.get(), n}), with_copies(pageable),
          gpu_ms(settings, multiply)};
}

void run(const Settings& settings) {
  print_openblas();
  cublasHandle_t handle = nullptr;
  if (settings.gpu) check_cublas(cublasCreate(&handle));
  const Owner<cublasHandle_t, cublasDestroy> cublas(handle);
  Table table{"width",       "cpu_ms",      "pinned_ms",
              "pageable_ms", "resident_ms", "cpu_gflops"};
  for_each_width(settings, [&](Product product, double cpu) {
    const GpuTimes gpu = cublas ? cublas_ms(settings, handle, product) : GpuTimes{};
    table.row(product.n, {cpu, gpu.pinned, gpu.pageable, gpu.resident,
                          giga_rate(product.flops(), cpu)});
  });
  table.print_crossovers("cpu_ms", {"pinned_ms", "pageable_ms", "resident_ms"});
}

}  // namespace
}  // namespace superstep::versus

int main(int argc, char** argv) {
  using namespace superstep::versus;
  restart_if_misjudged(argv);
  return run_program({"", true, run}, argc, argv);
}
