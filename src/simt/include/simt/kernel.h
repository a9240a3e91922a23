/// @file
/// What the code written by `simtcc` calls: launches, and storage for variables.
#pragma once

#include <typeinfo>

#include "host_types.h"
#include "wrapper.h"

namespace simt {

constexpr int kMaxThreadsPerBlock = 1024;

struct Kernel {
  const std::type_info* tag;  ///< Of a class local to the kernel, so it has its name.
  size_t static_shared_bytes = 0;
  int max_threads = kMaxThreadsPerBlock;
  int opted_in_shared_bytes = -1;  ///< Negative until cudaFuncSetAttribute sets it.
};

template <class Tag>
inline Kernel kernel_record{&typeid(Tag)};

/// Sets what the next kernel called on this host thread is launched with.
void configure(dim3 grid, dim3 block, size_t shared_bytes = 0,
               cudaStream_t stream = nullptr);
void configure(const cudaLaunchConfig_t& config);

/// A kernel's first act. The trailing arguments are its `__launch_bounds__`.
/// @return whether the launch is legal and should go ahead
bool begin_launch(Kernel& kernel, int max_threads = kMaxThreadsPerBlock,
                  int min_blocks = 0, int max_cluster_blocks = 0);

/// Calls `run` once per thread, each time on a fresh bytewise copy of `closure`.
void run_grid(void (*run)(void*), const void* closure, size_t closure_bytes);

template <class Body>
SIMT_WRAPPER void launch(const Body& body) {
  run_grid([](void* copy) { (*static_cast<Body*>(copy))(); }, &body, sizeof body);
}

/// Tells a thread that skipped a barrier from one that left early by `return`.
void reach_kernel_end();

bool thread_is_on_device();
constexpr bool on_device() {
  return !__builtin_is_constant_evaluated() && thread_is_on_device();
}

enum class Space { kDevice, kManaged, kPinned, kConstant, kShared };

struct Variable {
  const char* name;
  Space space;
  const volatile void* initial_value;
};

/// Unused bytes around each variable, so that an overrun misses its neighbours.
constexpr size_t kGuardBytes = 65536;
constexpr size_t kPageBytes = 4096;

bool register_variable(char* storage, size_t bytes, Variable variable, Kernel& owner);

template <class T, class Tag, class KernelTag>
struct Storage {
  alignas(kPageBytes) static inline char bytes[sizeof(T) + 2 * kGuardBytes];
  static inline const bool registered =
      register_variable(bytes, sizeof(T), Tag::describe(), kernel_record<KernelTag>);

  /// Naming `registered` is what makes the registration happen, before `main`.
  static constexpr char* address() { return static_cast<void>(&registered), bytes; }
};

extern char dynamic_shared[];

}  // namespace simt

/// Each kernel hides this with a class of its own.
using simt_kernel = void;
