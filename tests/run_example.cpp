/// @file
/// `run_example NEEDS [PROGRAM]` runs an example, or tells CTest why it is skipped.
#include <unistd.h>

#include <cstdio>

#include "harness/device.hpp"

int main(int argc, char** argv) {
  using namespace superstep::harness;
  if (argc < 2) return 2;
  const Verdict no_device = why_no_device();
  if (const Verdict reason = no_device ? no_device : unmet_need(argv[1])) {
    const bool fails = no_device && gpu_is_required();
    std::printf("%s\n%s\n", fails ? "Failure" : "Skipped", reason->c_str());
    return fails ? 1 : 77;
  }
  if (argc < 3) return 2;
  execv(argv[2], argv + 2);
  std::perror(argv[2]);
  return 1;
}
