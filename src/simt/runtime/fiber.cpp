#include "runtime/fiber.hpp"

#include <boost/context/protected_fixedsize_stack.hpp>
#include <vector>

#include "runtime/settings.hpp"

namespace simt {
namespace {

struct Pool {
  std::vector<Fiber*> idle;
  size_t made = 0;
};

}  // namespace

Fiber::Fiber(void (*entry)(), size_t number) {
  namespace context = boost::context;
  context::protected_fixedsize_stack allocator(kStackBytes);
  const context::stack_context stack = allocator.allocate();
  top_ = address_of(stack.sp);
  // Stacks that all began at a page boundary would fight for the same cache sets.
  const size_t stagger = number % 16 * 256;
  const context::preallocated place(static_cast<char*>(stack.sp) - stagger,
                                    stack.size - stagger, stack);
  self_ = context::fiber(std::allocator_arg, place, allocator,
                         [this, entry](context::fiber&& caller) -> context::fiber {
                           caller_ = std::move(caller);
                           while (true) {
                             entry();
                             suspend();
                           }
                         });
}

Fiber& Fiber::take(void (*entry)()) {
  Pool& pool = the<Pool>();
  if (pool.idle.empty()) return *new Fiber(entry, pool.made++);
  Fiber* warmest = pool.idle.back();
  pool.idle.pop_back();
  return *warmest;
}

void Fiber::give_back() { the<Pool>().idle.push_back(this); }

}  // namespace simt
