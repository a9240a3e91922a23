#include "harness/verify.hpp"

#include "support/check.hpp"

namespace superstep::harness {

Verdict verify(Problem& problem, const Launcher& launch) {
  try {
    for (const char* call : {"", "on the second call, "}) {
      problem.poison();
      check(launch(0), "launching");
      check(cudaDeviceSynchronize(), "running");
      if (auto wrong = problem.check()) return call + *wrong;
    }
  } catch (const CudaError& error) {
    if (error.status() != cudaErrorNoKernelImageForDevice) return error.what();
    const int have = compute_capability();
    return "this build has no code for sm_" + std::to_string(have) +
           "; configure with -DCMAKE_CUDA_ARCHITECTURES=" + std::to_string(have);
  }
  return {};
}

}  // namespace superstep::harness
