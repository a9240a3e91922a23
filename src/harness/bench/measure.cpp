#include "harness/bench/measure.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <iostream>
#include <sstream>

#include "harness/bench/evict.hpp"
#include "harness/bench/timer.hpp"
#include "harness/limits.hpp"
#include "harness/verify.hpp"

namespace superstep::harness {
namespace {

struct Entrant {
  std::string name;
  Launcher launch;
};

/// How often to time a call: each repetition is the mean of its iterations.
struct Effort {
  int iterations, repetitions;
};

Effort effort_for(double seconds, bool is_throttled) {
  if (seconds >= 20e-3) return {1, 5};
  if (is_throttled) return {1, 201};  // Short turns, so that all meet the same clocks.
  return {seconds < 2e-3 ? 3 : 1, 11};
}

/// Times the entrants in shuffled turns, so that a drifting clock favours nobody.
Json race(Problem& problem, const std::vector<Entrant>& entrants,
          const Workload& workload, const Case& shape, Cost cost, Timing timing,
          cudaStream_t stream) {
  benchmark::ClearRegisteredBenchmarks();  // A race that ran out of memory leaves some.
  Evictor evictor;
  std::vector<Timer> timers;
  timers.reserve(entrants.size());
  for (const Entrant& entrant : entrants) {
    Timer& timer = timers.emplace_back(entrant.launch, timing, stream);
    const auto run = [&problem, &timer, &evictor, stream](benchmark::State& state) {
      for ([[maybe_unused]] auto iteration : state) {
        problem.poison();  // Work done in place starts from its input again.
        evictor.evict(stream);
        state.SetIterationTime(timer.sample());
      }
    };
    const std::string name =
        result_name(workload, timing) + "/" + entrant.name + "/" + shape.name();
    const Effort effort = effort_for(timer.once(), workload.is_throttled);
    benchmark::RegisterBenchmark(name.c_str(), run)
        ->Iterations(effort.iterations)
        ->Repetitions(effort.repetitions)
        ->ReportAggregatesOnly()
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
  }
  std::stringstream text;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&text);
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::ClearRegisteredBenchmarks();
  auto rows = Json::parse(text).at("benchmarks").get<std::vector<Json>>();
  for (Json& row : rows) {
    row.update({{"bytes", cost.bytes}, {"flops", cost.flops}});
    if (cost.updates > 0) row["updates"] = cost.updates;
  }
  std::ranges::stable_sort(
      rows, {}, [](const Json& row) { return row.at("family_index").get<int>(); });
  return rows;
}

/// Drops the rows of each rung whose median is impossible, and counts those rungs.
int drop_impossible(Json& rows, Cost cost) {
  std::vector<Json> dropped;
  for (const Json& row : rows) {
    if (row.at("aggregate_name") != "median") continue;
    const double seconds = 1e-6 * row.at("real_time").get<double>();
    if (auto wrong = check_possible(cost, seconds, peak_bytes_per_second())) {
      std::cerr << "FAILED " << row.at("run_name") << ": " << *wrong << '\n';
      dropped.push_back(row.at("run_name"));
    }
  }
  std::erase_if(rows.get_ref<Json::array_t&>(), [&](const Json& row) {
    return std::ranges::contains(dropped, row.at("run_name"));
  });
  return static_cast<int>(dropped.size());
}

/// As `verify`, but throws if the call finds no memory, which is not the rung's fault.
Verdict verify_given_memory(Problem& problem, const Launcher& launch) {
  cudaError_t status = cudaSuccess;
  Verdict wrong = verify(problem, [&](size_t turn) {
    try {
      status = launch(turn);
    } catch (const CudaError& error) {  // A problem may allocate on the first call.
      status = error.status();
      throw;
    }
    return status;
  });
  if (status == cudaErrorMemoryAllocation) check(status, "launching");
  return wrong;
}

}  // namespace

Measured measure(const Workload& workload, const Case& shape, size_t offset) {
  const Stream stream = make_stream();
  const size_t cache = attribute(cudaDevAttrL2CacheSize);
  const auto problem = workload.make(
      shape, {.offset = offset, .rotate_bytes = 8 * cache, .timed = true});
  Measured measured;
  std::vector<Entrant> entrants;
  for (size_t rung = 0; rung < workload.rungs.size(); ++rung) {
    const RungInfo& info = workload.rungs[rung];
    const std::string name = workload.name + "/" + info.name + "/" + shape.name();
    if (auto reason = info.why_not(shape)) {
      std::cerr << "skipped " << name << ": " << *reason << '\n';
      continue;
    }
    Launcher launch = problem->bind(rung, stream.get());
    if (auto wrong =
            info.is_ceiling ? Verdict{} : verify_given_memory(*problem, launch)) {
      std::cerr << "FAILED " << name << ": " << *wrong << '\n';
      ++measured.failures;
    } else {
      entrants.push_back({info.name, std::move(launch)});
    }
  }
  const Cost cost = workload.cost(shape);
  for (Timing timing : workload.timings) {
    Json rows = entrants.empty() ? Json::array()
                                 : race(*problem, entrants, workload, shape, cost,
                                        timing, stream.get());
    measured.failures += drop_impossible(rows, cost);
    measured.rows.push_back(std::move(rows));
  }
  return measured;
}

}  // namespace superstep::harness
