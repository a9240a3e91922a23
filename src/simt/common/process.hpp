/// @file
/// Runs another program. The compiler driver and the runtime both need to.
#pragma once

#include <string>
#include <vector>

namespace simt {

using Command = std::vector<std::string>;

struct Finished {
  bool succeeded;
  std::string output;  ///< Standard output and standard error together.
};

/// Runs `command` without a shell and waits for it.
Finished run_process(const Command& command);

}  // namespace simt
