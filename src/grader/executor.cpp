// What only the executor can do for the grader: choose an order, and count.
#include <simt/order.h>
#include <simt/traffic.h>

#include "grader/attempt.hpp"
#include "harness/verify.hpp"

namespace superstep::grader {

Findings Attempt::verify_in_reverse() {
  simt::run_in_reverse(true);
  harness::verify_one_call(*this, bind(0, stream_.get()));
  simt::run_in_reverse(false);
  return findings_;
}

Findings Attempt::count(const Budget& budget) {
  poison();
  simt::start_counting();
  SUPERSTEP_CHECK(bind(0, stream_.get())(0));
  const simt::Traffic traffic = simt::stop_counting();
  SUPERSTEP_CHECK(cudaDeviceSynchronize());

  if (budget.needs_kernel && traffic.launches.total == 0)
    return {{"verdict", "no kernel"}};
  struct Limit {
    const char* name;
    simt::Count count;
    uint64_t allowed;
  };
  Findings findings;
  for (const auto& [name, count, allowed] : {
           Limit{"bytes_to_host", traffic.bytes_to_host, budget.bytes_to_host},
           Limit{"launches", traffic.launches, budget.launches},
           Limit{"copies", traffic.copies, budget.copies},
           Limit{"load_sectors", traffic.load_sectors, budget.load_sectors},
           Limit{"store_sectors", traffic.store_sectors, budget.store_sectors},
           Limit{"bank_conflicts", traffic.bank_conflicts, budget.bank_conflicts},
           Limit{"atomics", traffic.atomics, budget.atomics},
           Limit{"idle_lanes", traffic.idle_lanes, budget.idle_lanes},
       }) {
    const bool is_host = name == std::string("bytes_to_host");
    if (count.total > allowed) {
      return {{"verdict", is_host ? "host work" : "over budget"},
              {"counter", name},
              {"count", to_text(count.total)},
              {"allowed", to_text(allowed)},
              {"place", count.busiest}};
    }
    if (allowed != Budget::kAny && !is_host)
      findings[name] = to_text(count.total) + " / " + to_text(allowed);
  }
  return findings;
}

}  // namespace superstep::grader
