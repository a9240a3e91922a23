/// @file
/// One workload's results, as a table on the terminal and as a file.
#pragma once
#include <filesystem>
#include <nlohmann/json.hpp>

#include "harness/workload.hpp"

namespace superstep::harness {

using Json = nlohmann::ordered_json;

/// The workload's name in results: plain when queued, else with `_graph` or `_alone`.
std::string result_name(const Workload& workload, Timing timing);

/// Describes the device and the method. It names no host and no path.
Json make_context(Timing timing);

/// Prints the medians among the rows of one case.
void print_case(const Json& rows);

/// Replaces `file` in one step, so that an interruption leaves the old one whole.
void save(const Json& report, const std::filesystem::path& file);

}  // namespace superstep::harness
