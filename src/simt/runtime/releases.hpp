/// @file
/// The order that fences and atomics create between threads.
///
/// A fence makes a *release*: a note that some accesses are complete. A thread's
/// *knowledge* is a set of releases. An atomic or volatile store leaves the thread's
/// knowledge at that address, and an atomic or volatile load picks it up. The sets
/// share structure as a graph, so passing one on costs the same however large it is.
#pragma once

#include <queue>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "runtime/shadow.hpp"

namespace simt {

/// A node of the graph, standing for all the releases below it. 0 is the empty set.
using Knowledge = std::uint32_t;

enum class Scope : std::uint8_t { kNone, kBlock, kDevice };

/// What some threads of one block did before an epoch.
struct Release {
  Epoch block = 0;  ///< The epoch at which the block started; 0 for no release.
  Epoch before = 0;
  std::int16_t first_thread = 0, last_thread = 0;
  Scope scope = Scope::kNone;
};

/// The releases of one launch.
class Releases {
 public:
  Releases() = default;
  Releases(const Releases&) = delete;
  ~Releases();

  Knowledge add(Knowledge known, const Release& release);
  Knowledge join(Knowledge a, Knowledge b);

  /// The knowledge left at an address.
  Knowledge at(Address address) const;
  void leave(Address address, Knowledge known);

  /// The part of the graph that has been walked from one root. Successive questions
  /// mostly have the same root, so the walk is kept and continued.
  struct Walk {
    Knowledge root = 0;
    std::priority_queue<Knowledge> frontier;  ///< Newest first.
    std::unordered_set<Knowledge> visited;
    std::unordered_multimap<std::uint64_t, Knowledge> found;  ///< By block and thread.
  };

  /// Whether `known` covers an access of `block`, as seen from as far as `distance`.
  bool covers(Knowledge known, Access access, Epoch block, Scope distance, Walk& walk);

 private:
  struct Node {
    Epoch made = 0;
    Knowledge left = 0, right = 0;
    Release release;
  };

  Knowledge append(const Node& node);
  /// Visits the newest node of the frontier, and returns it.
  Knowledge step(Walk& walk) const;

  std::vector<Node> nodes_{1};
  /// By an access's stamp, a node that a long walk showed to cover it. Without this,
  /// each block in a chain would walk back to the first.
  std::unordered_map<std::uint64_t, Knowledge> proofs_;
  std::unordered_map<Address, Knowledge> left_at_;
};

}  // namespace simt
