/// @file
/// Wall-clock times in milliseconds. Each is the shortest of several samples, on both
/// processors, since a disturbance can only slow a run down.
#pragma once
#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "harness/device.hpp"
#include "memory.hpp"
#include "settings.hpp"
#include "support/stopwatch.hpp"

namespace superstep::versus {

constexpr double kNotMeasured = NAN;
constexpr int kRounds = 5;

template <class Work>
double mean_ms(int calls, const Work& work) {
  const Stopwatch watch;
  for (int i = 0; i < calls; ++i) work();
  return watch.ms() / calls;
}

/// The least of `best` and up to `samples` more times, none begun after `allowed_ms`.
/// Very short work is sampled in batches.
template <class Work>
double improved(double best, int samples, double allowed_ms, const Work& work) {
  const Stopwatch all;
  do {
    const int calls = static_cast<int>(std::clamp(0.5 / best, 1.0, 1000.0));
    best = std::min(best, mean_ms(calls, work));
  } while (--samples > 0 && all.ms() < allowed_ms);
  return best;
}

/// For work whose time is steady. `first_ms` is that of a run already made.
template <class Work>
double steady_ms(const Settings& settings, const Work& work,
                 double first_ms = INFINITY) {
  return improved(first_ms, settings.quick ? 1 : 10, 50, work);
}

/// Until the GPU has finished. The executor's time would say nothing about a GPU.
template <class Work>
double gpu_ms(const Settings& settings, const Work& work, double first_ms = INFINITY) {
  if (harness::kOnExecutor) return kNotMeasured;
  const auto finish = [&] {
    work();
    wait_for_gpu();
  };
  if (std::isinf(first_ms)) finish();  // Not timed: a first call may load its kernel.
  return steady_ms(settings, finish, first_ms);
}

/// The best time so far for a job on the CPU, which it may do in several ways.
class Timing {
 public:
  Timing() = default;

  /// Does the work just once, so that its result can be checked. Both functions are
  /// kept for later turns, and `prepare` is never timed.
  template <class Prepare, class Work>
  Timing(Prepare prepare, const Work& work) {
    const auto retime = [=](double best) {
      prepare();
      return improved(best, 4, 15, work);
    };
    prepare();
    ways_.push_back({mean_ms(1, work), retime});
  }

  void add_ways(const Timing& other) {
    ways_.insert(ways_.end(), other.ways_.begin(), other.ways_.end());
  }

  /// Long work sits out some of the rounds, but never the last.
  void take_turn(int round) {
    for (Way& way : ways_) {
      const int turns = static_cast<int>(std::clamp<double>(450 / way.ms, 1, kRounds));
      if ((round + 1) * turns / kRounds > round * turns / kRounds) {
        way.ms = way.retime(way.ms);
      }
    }
  }

  double ms() const {
    double least = kNotMeasured;
    for (const Way& way : ways_) least = std::fmin(least, way.ms);
    return least;
  }

 private:
  struct Way {
    double ms;
    std::function<double(double)> retime;
  };
  std::vector<Way> ways_;
};

// [begin rounds]
/// Times every job in turn, and then all of them again, so that a busy spell of the
/// machine spoils one sample of many jobs and not every sample of one. The `limits`,
/// which the jobs will be compared with, get a turn after each job.
inline void in_rounds(const Settings& settings, std::vector<Timing>& jobs,
                      std::initializer_list<Timing*> limits = {}) {
  for (int round = settings.quick ? kRounds - 1 : 0; round < kRounds; ++round) {
    for (Timing& job : jobs) {
      job.take_turn(round);
      for (Timing* limit : limits) limit->take_turn(round);
    }
  }
}
// [end rounds]

/// Each of `keys`, with the time in rounds of the job `time(key)`.
template <class Key, class Time>
std::vector<std::pair<Key, double>> time_each(
    const Settings& settings, const std::vector<Key>& keys, Time time,
    std::initializer_list<Timing*> limits = {}) {
  std::vector<Timing> jobs(keys.size());
  std::transform(keys.begin(), keys.end(), jobs.begin(), time);
  in_rounds(settings, jobs, limits);
  std::vector<std::pair<Key, double>> times;
  times.reserve(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) times.emplace_back(keys[i], jobs[i].ms());
  return times;
}

/// The ways of `time_with(cpu)` as the threads are halved down to one: short work is
/// often faster on a few threads than on all. Work that `is_long` gets them all.
template <class Time>
Timing with_best_threads(const Settings& settings, bool is_long, Time time_with) {
  Cpu cpu = settings.cpu;
  Timing all = time_with(cpu);
  while (!is_long && (cpu.threads /= 2) > 0) all.add_ways(time_with(cpu));
  return all;
}

/// Thousands of millions a second: GB/s for bytes, GFLOP/s for operations.
inline double giga_rate(double amount, double ms) { return amount / ms / 1e6; }

}  // namespace superstep::versus
