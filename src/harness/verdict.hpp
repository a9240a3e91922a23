/// @file
/// The answer of every check.
#pragma once
#include <optional>
#include <string>

namespace superstep::harness {

/// Empty if all is well; otherwise what is wrong, in words.
using Verdict = std::optional<std::string>;

}  // namespace superstep::harness
