/// @file
/// A small workload whose rungs are right or wrong to order.
#pragma once
#include <map>

#include "doubling.hpp"
#include "harness/compare.hpp"
#include "harness/guarded_array.hpp"
#include "harness/random.hpp"
#include "harness/workload.hpp"

namespace superstep::harness {

struct Doubling {
  GuardedArray<float> in, out;
  std::vector<double> expected;

  static Cost cost(const Case& shape) {
    return {8.0 * shape.size(), 1.0 * shape.size()};
  }

  Doubling(const Case& shape, const Setup& setup)
      : in(shape.size(), setup.offset, setup.rotate_bytes),
        out(shape.size(), 0, setup.rotate_bytes) {
    Random random(setup.seed);
    std::vector<float> values(shape.size());
    for (float& x : values) {
      x = random.real(-1, 1);
      expected.push_back(2.0 * x);
    }
    in.upload(values);
  }

  void poison() { out.poison(); }

  Verdict check() const {
    if (auto wrong = out.check_guards("the output")) return wrong;
    return compare<float>(out.download(), expected);
  }
};

inline Workload doubling(const std::map<std::string, Flaw>& rungs) {
  std::vector<Contender<Doubling>> contenders;
  for (const auto& [name, flaw] : rungs) {
    const auto bind = [flaw = flaw](Doubling& p, cudaStream_t stream) {
      return [&p, flaw, stream](size_t turn) {
        return twice(p.in.data(turn), p.out.data(), p.in.size(), flaw, stream);
      };
    };
    contenders.push_back({{name}, bind});
  }
  return make_workload<Doubling>("doubling", {1000}, {1000}, contenders);
}

}  // namespace superstep::harness
