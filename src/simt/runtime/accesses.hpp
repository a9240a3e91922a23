/// @file
/// Decides whether a kernel, the host or a copy may touch some memory.
#pragma once

#include "runtime/fiber.hpp"
#include "runtime/grid.hpp"

namespace simt {

void check_kernel_access(Thread& thread, Address address, size_t bytes, Kind kind,
                         Site site);
void check_host_access(Address address, size_t bytes, Kind kind, Site site);

/// Reports if a rival may touch the memory of this copy or fill.
void check_copy(const Operation& copy, const Rivals& rivals);

inline bool is_local(const Thread& thread, Address address) {
  return thread.stack_top - address <= Fiber::kStackBytes;
}

/// Every load and store of instrumented code comes here.
inline void check_access(Address address, size_t bytes, Kind kind, Site site) {
  if (Thread* thread = current_thread) {
    if (is_local(*thread, address)) return;
    if (address - address_of(&coordinates) < sizeof coordinates) return;
    check_kernel_access(*thread, address, bytes, kind, site);
  } else if (find_allocation(address) != nullptr ||
             (address < watched_end && address + bytes > watched_begin)) {
    check_host_access(address, bytes, kind, site);
  }
}

}  // namespace simt
