/// @file
/// The benchmark program of every ladder.
#include <benchmark/benchmark.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <map>
#include <regex>

#include "harness/bench/cases.hpp"
#include "harness/bench/once.hpp"

namespace superstep::harness {
namespace {

struct Options {
  std::vector<std::string> workloads, cases;
  std::map<std::string, std::string> context;
  std::string out;
  size_t offset = 0;
  double memory = 0;
  bool list = false, once = false, resume = false, sweep = false;
};

/// Reads `text` as a case with as many dimensions as `shape` has.
Case parse_case(const std::string& text, Case shape) {
  const std::vector<std::string> parts = CLI::detail::split(text, 'x');
  const std::regex form("[1-9][0-9]{0,11}(x[1-9][0-9]{0,5})*");
  if (!std::regex_match(text, form) || parts.size() != shape.dims.size()) {
    throw std::invalid_argument("'" + text + "' is not a case such as " + shape.name());
  }
  for (size_t i = 0; i < parts.size(); ++i) shape.dims[i] = std::stoull(parts[i]);
  return shape;
}

/// Returns the number of failures.
int run(const Workload& workload, const Options& options) {
  std::vector<ResultFile> files;
  for (Timing timing : workload.timings) {
    Json context = make_context(timing);
    context.update(options.context);
    if (options.offset != 0) context["offset"] = std::to_string(options.offset);
    std::filesystem::path file = options.out;
    if (!file.empty()) file /= result_name(workload, timing) + ".json";
    files.emplace_back(file, context, workload.timed);
  }
  const auto measurer = [&](const Case& shape) {
    return measure(workload, shape, options.offset);
  };
  return run_cases(workload, std::move(files), measurer,
                   {.resume = options.resume, .exact = !options.cases.empty()});
}

/// Keeps the sweeps that are not timed by the wall clock anyway, to be timed only so.
void keep_sweeps(std::vector<Workload>& all) {
  std::erase_if(all, [](const Workload& workload) {
    return !workload.is_sweep ||
           std::ranges::contains(workload.timings, Timing::kAlone);
  });
  for (Workload& workload : all) workload.timings = {Timing::kAlone};
}

int run(std::vector<Workload> all, const Options& options) {
  if (options.sweep) keep_sweeps(all);
  if (options.list) {
    for (const Workload& workload : all) std::cout << workload.name << '\n';
    return 0;
  }
  std::erase_if(all, [&chosen = options.workloads](const Workload& workload) {
    return !chosen.empty() && !std::ranges::contains(chosen, workload.name);
  });
  for (Workload& workload : all) {
    const Case model = workload.timed.at(0);
    if (!options.cases.empty()) workload.timed.clear();
    for (const auto& text : options.cases)
      workload.timed.push_back(parse_case(text, model));
  }
  if (auto reason = why_no_device()) throw std::runtime_error(*reason);
  DeviceArray<char> ballast;
  if (options.memory > 0) {
    ballast = leave_only(static_cast<size_t>(options.memory * (1 << 30)));
  }
  int failures = 0;
  for (const Workload& workload : all) {
    if (options.once) {
      for (const Case& shape : workload.timed) call_each_once(workload, shape);
    } else {
      failures += run(workload, options);
    }
  }
  return failures == 0 ? 0 : 1;
}

void start_google_benchmark(char* program) {
  char interleave[] = "--benchmark_enable_random_interleaving=true";
  char* arguments[] = {program, interleave, nullptr};
  int count = 2;
  benchmark::Initialize(&count, arguments);
}

}  // namespace
}  // namespace superstep::harness

int main(int argc, char** argv) {
  using namespace superstep::harness;
  const std::vector<Workload> all = workloads();
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Workload& workload : all) names.push_back(workload.name);

  Options options;
  CLI::App app("Verifies, then times, each rung beside its peer.");
  app.add_option("workloads", options.workloads, "Default: all")
      ->check(CLI::IsMember(names));
  app.add_option("--case", options.cases, "Time this case instead of the usual ones");
  app.add_option("--offset", options.offset, "Misalign the arrays by so many elements")
      ->check(CLI::Range(0, 255));
  app.add_option("--out", options.out, "Write WORKLOAD.json into this folder");
  app.add_option("--context", options.context, "Add KEY VALUE to the saved context");
  app.add_option("--memory", options.memory, "Act as a card with so many GB")
      ->check(CLI::Range(0.1, 1e6));
  app.add_flag("--resume", options.resume, "Leave out the cases that --out has");
  app.add_flag("--sweep", options.sweep, "Time the sweeps, each call with its wait");
  app.add_flag("--list", options.list, "List the workloads");
  app.add_flag("--once", options.once, "Call each rung once, for a profiler");
  CLI11_PARSE(app, argc, argv);

  start_google_benchmark(argv[0]);
  try {
    return run(all, options);
  } catch (const std::exception& error) {
    std::cerr << "bench: " << error.what() << '\n';
    return 1;
  }
}
