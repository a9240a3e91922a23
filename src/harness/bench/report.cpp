#include "harness/bench/report.hpp"

#include <cstdio>
#include <ctime>

#include "harness/limits.hpp"
#include "support/atomic_file.hpp"
#include "support/check.hpp"

namespace superstep::harness {
namespace {

std::string timing_name(Timing timing) {
  if (timing == Timing::kQueued) return "queued";
  return timing == Timing::kGraph ? "graph" : "alone";
}

std::string today() {
  const std::time_t now = std::time(nullptr);
  char text[16];
  std::strftime(text, sizeof text, "%F", std::gmtime(&now));
  return text;
}

/// The rate of something that each SM does so many times in a clock.
std::string per_second(int64_t per_clock) {
  return std::to_string(per_clock * attribute(cudaDevAttrMultiProcessorCount) *
                        attribute(cudaDevAttrClockRate) * 1000);
}

}  // namespace

std::string result_name(const Workload& workload, Timing timing) {
  return workload.name + (timing == Timing::kQueued ? "" : "_" + timing_name(timing));
}

Json make_context(Timing timing) {
  cudaDeviceProp device{};
  int driver = 0;
  SUPERSTEP_CHECK(cudaGetDeviceProperties(&device, 0));
  SUPERSTEP_CHECK(cudaDriverGetVersion(&driver));
  // For the card's own roofline: an SM's FP32 lanes, and the bytes that its L1
  // delivers.
  const int capability = compute_capability();
  const int64_t lanes = capability <= 80 ? 64 : 128, l1 = capability < 80 ? 64 : 128;
  return {{"gpu", device.name},
          {"driver", "for CUDA " + version_name(driver)},
          {"toolkit", version_name(CUDART_VERSION)},
          {"date", today()},
          {"timing", timing_name(timing)},
          {"peak_bytes_per_second", std::to_string(peak_bytes_per_second())},
          {"peak_flops", per_second(2 * lanes)},
          {"l1_bytes_per_second", per_second(l1)}};
}

void print_case(const Json& rows) {
  std::vector<std::pair<std::string, const Json*>> medians;
  std::string peer;
  double peer_us = 0;
  for (const Json& row : rows) {
    if (row.at("aggregate_name") != "median") continue;
    const std::string name = row.at("run_name");
    medians.emplace_back(name.substr(0, name.find("/iterations")), &row);
    for (const std::string rung : {"vendor", "copy"}) {
      if (!name.contains("/" + rung + "/")) continue;
      peer = rung;
      peer_us = row.at("real_time");
    }
  }
  for (const auto& [name, row] : medians) {
    const bool stencil = row->contains("updates");
    const double us = row->at("real_time"),
                 work = row->at(stencil ? "updates" : "bytes");
    std::printf("%-44s %12.2f us %9.1f %s", name.c_str(), us, 1e-3 * work / us,
                stencil ? "Gcell/s" : "GB/s");
    if (!peer.empty()) std::printf(" %8.3fx %s", peer_us / us, peer.c_str());
    std::printf("\n");
  }
  std::fflush(stdout);
}

void save(const Json& report, const std::filesystem::path& file) {
  std::filesystem::create_directories(file.parent_path());
  AtomicFile out(file);
  out.write(report.dump(1) + '\n');
  out.commit();
}

}  // namespace superstep::harness
