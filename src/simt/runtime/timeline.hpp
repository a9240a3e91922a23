/// @file
/// Which launches and copies CUDA guarantees to have finished before which.
///
/// The executor does all work at once, in program order. It keeps what a GPU might
/// still be doing on a list, until the host has waited for it.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "runtime/shadow.hpp"

namespace simt {

/// For each stream, the start of its latest operation that is known to be over.
using Clock = std::vector<Epoch>;
void join(Clock& clock, const Clock& other);

/// `rows` stretches of `width` bytes, `pitch` apart.
struct Range {
  Address base = 0;
  size_t width = 0, pitch = 0, rows = 0;

  static Range linear(Address base, size_t bytes) { return {base, bytes, bytes, 1}; }
  size_t extent() const { return rows == 0 ? 0 : (rows - 1) * pitch + width; }
  bool overlaps(const Range& other) const;
};

struct Operation {
  const char* name;  ///< The kernel, or the call.
  Site site;
  Range read, written;        ///< Of a copy. A kernel's accesses are in the shadows.
  Epoch first = 0, last = 0;  ///< The epochs that it took.

  bool conflicts_with(const Range& range, bool writes) const {
    return written.overlaps(range) || (writes && read.overlaps(range));
  }
  std::string describe() const;
};

/// The operations that may still be running when something else starts.
struct Rivals {
  std::vector<const Operation*> kernels, copies;  ///< Oldest first.
  Epoch settled = 0;  ///< No access before this epoch belongs to a rival.

  const Operation* kernel_at(Epoch epoch) const;
};

struct Stream {
  size_t id = 0;
  bool is_blocking = true;  ///< Whether it is ordered with the default stream.
  bool is_open = true;
  Clock clock;
  std::deque<Operation> pending;
};

class Timeline {
 public:
  Timeline();

  Stream& default_stream() { return streams_[0]; }
  Stream& per_thread_stream() { return streams_[1]; }
  Stream& open_stream(bool is_blocking);

  /// Makes the stream's next work follow everything that CUDA puts before it.
  void catch_up(Stream& stream);
  Rivals rivals_of(const Clock& clock) const;
  const Rivals& rivals_of_host();

  /// Lists an operation that began at `operation.first` and has just ended.
  void add(Stream& stream, Operation operation);

  void host_waits_for(const Clock& clock);
  void host_waits_for_device();
  bool host_has_waited_for(const Clock& clock) const;

 private:
  std::deque<Stream> streams_;
  Clock host_;
  std::optional<Rivals> host_rivals_;
};

/// Held by every API call, and so for the whole of a launch.
std::recursive_mutex& api_mutex();

// What a host thread may consult without the lock: whether any operation is pending,
// and the bounds of the pageable memory that pending copies write.
inline std::atomic<bool> device_is_busy = false;
inline std::atomic<Address> watched_begin = UINTPTR_MAX, watched_end = 0;

}  // namespace simt
