#include "harness/verify.hpp"

#include "support/check.hpp"

namespace superstep::harness {

Verdict verify_one_call(Problem& problem, const Launcher& launch) {
  problem.poison();
  check(launch(0), "launching");
  check(cudaDeviceSynchronize(), "running");
  return problem.check();
}

Verdict verify(Problem& problem, const Launcher& launch) {
  try {
    for (const char* call : {"", "on the second call, "}) {
      if (auto wrong = verify_one_call(problem, launch)) return call + *wrong;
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
