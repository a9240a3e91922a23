/// @file
/// A stack on which one CUDA thread at a time runs, and can be suspended.
#pragma once

#include <boost/context/fiber.hpp>

#include "runtime/site.hpp"

namespace simt {

class Fiber {
 public:
  static constexpr size_t kStackBytes = 1 << 20;  // Twice what a GPU thread may have.

  /// Fibers are pooled and never destroyed. Each calls `entry` again and again.
  static Fiber& take(void (*entry)());
  void give_back();

  void resume() { self_ = std::move(self_).resume(); }
  void suspend() { caller_ = std::move(caller_).resume(); }
  Address stack_top() const { return top_; }

 private:
  Fiber(void (*entry)(), size_t number);

  Address top_;
  boost::context::fiber self_, caller_;
};

}  // namespace simt
