#include "harness/bench/once.hpp"

#include <nvtx3/nvToolsExt.h>

#include "support/handles.hpp"

namespace superstep::harness {

void call_each_once(const Workload& workload, const Case& shape) {
  const Stream stream = make_stream();
  const auto problem = workload.make(shape, {.timed = true});
  for (size_t rung = 0; rung < workload.rungs.size(); ++rung) {
    const RungInfo& info = workload.rungs[rung];
    if (info.is_ceiling || info.why_not(shape)) continue;
    const std::string name = workload.name + "/" + info.name + "/" + shape.name();
    const Launcher launch = problem->bind(rung, stream.get());
    problem->poison();
    nvtxRangePushA(name.c_str());
    check(launch(0), name.c_str());
    nvtxRangePop();
    if (auto wrong = problem->check()) throw std::runtime_error(name + ": " + *wrong);
  }
}

}  // namespace superstep::harness
