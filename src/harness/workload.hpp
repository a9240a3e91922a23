/// @file
/// What a ladder tells the harness. Tests and benchmarks see nothing else of it.
#pragma once
#include <cuda_runtime.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "harness/case.hpp"
#include "harness/device.hpp"
#include "harness/verdict.hpp"

namespace superstep::harness {

/// The work that no solution can avoid.
struct Cost {
  double bytes, flops;
  double updates = 0;  ///< Grid points advanced by one step, for a stencil.
};

struct Setup {
  uint64_t seed = 1;
  size_t offset = 0;        ///< Elements between an aligned address and each array.
  size_t rotate_bytes = 0;  ///< How much memory the copies of an input should span.
  bool timed = false;       ///< Whether this is for a benchmark.
};

enum class Timing {
  kQueued,  ///< Calls queued back to back between two events, host cost included.
  kGraph,   ///< The same batch replayed as a graph: the device's share alone.
  kAlone,   ///< One call and the wait for it, by the wall clock.
};

struct RungInfo {
  std::string name;
  std::string needs = {};                  ///< Words that `unmet_need` understands.
  std::string takes = {};                  ///< `accepts`, as a reader would see it.
  bool (*accepts)(const Case&) = nullptr;  ///< Null takes every case.
  bool is_ceiling = false;  ///< Solves nothing, so it is timed but not checked.

  /// Why this rung cannot run this case here, if it cannot.
  Verdict why_not(const Case& shape) const {
    if (auto need = unmet_need(needs)) return need;
    if (accepts && !accepts(shape)) return "takes only " + takes;
    return {};
  }
};

/// Queues one call. Successive turns read different copies of the input.
using Launcher = std::function<cudaError_t(size_t turn)>;

/// One case's buffers and reference.
class Problem {
 public:
  virtual ~Problem() = default;
  virtual Launcher bind(size_t rung, cudaStream_t stream) = 0;
  /// Spoils the outputs, so that an old result cannot pass for a new one, and restores
  /// any input that a call overwrites.
  virtual void poison() = 0;
  /// Judges the outputs of turn 0.
  virtual Verdict check() const = 0;
};

struct Workload {
  std::string name;
  std::vector<RungInfo> rungs;
  std::vector<Case> tested, timed;
  std::function<std::unique_ptr<Problem>(const Case&, const Setup&)> make;
  Cost (*cost)(const Case&);
  std::vector<Timing> timings = {Timing::kQueued};
  /// Whether the rungs draw so much power that the clock wanders while they are timed.
  bool is_throttled = false;
  /// Whether it times a public call on sizes that the call was not tuned on.
  bool is_sweep = false;
};

inline Workload as_sweep(Workload workload) {
  workload.is_sweep = true;
  return workload;
}

/// Each ladder defines this in its `workload.cpp`.
std::vector<Workload> workloads();

/// A rung, the library or a peer, and how to call it on a problem of class `P`.
template <class P>
struct Contender {
  RungInfo info;
  std::function<Launcher(P&, cudaStream_t)> bind;
};

/// A row of the table that the build generates from a ladder's `rungs/` folder.
template <class Rung>
struct TableRow {
  RungInfo info;
  Rung* launch;  ///< Null if this build leaves the rung out.
};

/// Calls each rung of a table with `P::args(turn)`.
template <class P, class Rung>
std::vector<Contender<P>> from_table(const std::vector<TableRow<Rung>>& table) {
  std::vector<Contender<P>> contenders;
  for (const auto& row : table) {
    const auto bind = [launch = row.launch](P& problem, cudaStream_t stream) {
      return [&problem, launch, stream](size_t turn) {
        return launch(problem.args(turn), stream);
      };
    };
    contenders.push_back({row.info, bind});
  }
  return contenders;
}

/// `P` has a constructor from a case and a set-up, `poison`, `check` and `cost`.
template <class P>
Workload make_workload(const std::string& name, const std::vector<Case>& tested,
                       const std::vector<Case>& timed,
                       const std::vector<Contender<P>>& contenders) {
  struct Adapter : Problem {
    P problem;
    std::vector<Contender<P>> contenders;

    Adapter(const Case& shape, const Setup& setup, std::vector<Contender<P>> all)
        : problem(shape, setup), contenders(std::move(all)) {}
    Launcher bind(size_t rung, cudaStream_t stream) override {
      return contenders.at(rung).bind(problem, stream);
    }
    void poison() override { problem.poison(); }
    Verdict check() const override { return problem.check(); }
  };
  const auto make = [contenders](const Case& shape, const Setup& setup) {
    return std::make_unique<Adapter>(shape, setup, contenders);
  };
  Workload workload{name, {}, tested, timed, make, P::cost};
  for (const auto& contender : contenders) workload.rungs.push_back(contender.info);
  return workload;
}

}  // namespace superstep::harness
