#include "harness/device.hpp"

#include <cstdlib>
#include <sstream>

#include "support/check.hpp"

namespace superstep::harness {

Verdict why_no_device() {
  int count = 0, driver = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess && count > 0) return {};
  cudaDriverGetVersion(&driver);
  if (driver == 0) return "no GPU: there is no NVIDIA driver";
  if (status == cudaErrorInsufficientDriver) {
    return "no GPU: the driver supports CUDA " + version_name(driver) +
           " but this program was built with CUDA " + version_name(CUDART_VERSION) +
           "; update the driver, or build with an older toolkit";
  }
  return std::string("no GPU: ") + cudaGetErrorString(status);
}

bool gpu_is_required() {
  const char* value = std::getenv("SUPERSTEP_REQUIRE_GPU");
  return value != nullptr && *value != '\0' && std::string(value) != "0";
}

Verdict unmet_need(const std::string& needs) {
  std::istringstream words(needs);
  for (std::string word; words >> word;) {
    if (word != "gpu" && !word.starts_with("sm_")) {
      throw std::invalid_argument("unknown need '" + word + "'");
    }
    if (kOnExecutor) return "needs a real GPU";
    if (word == "gpu") continue;
    const int wanted = std::stoi(word.substr(3));
    const int have = compute_capability();
    if (word.ends_with('a') ? have != wanted : have < wanted) {
      return "needs " + word + ", and this GPU is sm_" + std::to_string(have);
    }
  }
  return {};
}

int attribute(cudaDeviceAttr which) {
  int device = 0, value = 0;
  SUPERSTEP_CHECK(cudaGetDevice(&device));
  SUPERSTEP_CHECK(cudaDeviceGetAttribute(&value, which, device));
  return value;
}

int compute_capability() {
  return 10 * attribute(cudaDevAttrComputeCapabilityMajor) +
         attribute(cudaDevAttrComputeCapabilityMinor);
}

std::string version_name(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

}  // namespace superstep::harness
