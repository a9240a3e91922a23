#include "runtime/releases.hpp"

#include <algorithm>

namespace simt {
namespace {

// Nodes count against the memory cap in batches, with room for the walks over them.
constexpr size_t kBatch = 8192, kBatchBytes = kBatch * 128;
constexpr int kLongWalk = 64;
constexpr int kSeveralThreads = 0xfff;

std::uint64_t key_of(Epoch block, int thread) { return block << 12 | thread; }

}  // namespace

Releases::~Releases() { release_memory(nodes_.size() / kBatch * kBatchBytes); }

Knowledge Releases::append(const Node& node) {
  nodes_.push_back(node);
  if (nodes_.size() % kBatch == 0 && !reserve_memory(kBatchBytes))
    report_memory_cap(0, kBatchBytes);
  return nodes_.size() - 1;
}

Knowledge Releases::add(Knowledge known, const Release& release) {
  return append({now, known, 0, release});
}

Knowledge Releases::join(Knowledge a, Knowledge b) {
  const auto [older, newer] = std::minmax(a, b);
  const Node& node = nodes_[newer];
  if (older == 0 || older == newer || older == node.left || older == node.right) {
    return newer;
  }
  return append({now, older, newer, {}});
}

Knowledge Releases::at(Address address) const {
  const auto found = left_at_.find(address);
  return found == left_at_.end() ? 0 : found->second;
}

void Releases::leave(Address address, Knowledge known) {
  if (known != 0) {
    left_at_[address] = known;
  } else if (!left_at_.empty()) {
    left_at_.erase(address);
  }
}

bool Releases::covers(Knowledge known, Access access, Epoch block, Scope distance,
                      Walk& walk) {
  if (known == 0) return false;
  if (walk.root != known) {
    walk = Walk();
    walk.root = known;
    walk.frontier.push(known);
  }
  const auto is_cover = [&](Knowledge id) {
    const Release& release = nodes_[id].release;
    return release.block == block && release.scope >= distance &&
           access.epoch() < release.before && release.first_thread <= access.thread() &&
           access.thread() <= release.last_thread;
  };
  for (const int thread : {access.thread(), kSeveralThreads}) {
    const auto [first, last] = walk.found.equal_range(key_of(block, thread));
    if (std::any_of(first, last, [&](auto entry) { return is_cover(entry.second); }))
      return true;
  }

  const auto proof = proofs_.find(access.stamp);
  const Knowledge proven = proof == proofs_.end() ? 0 : proof->second;
  if (proven == known || walk.visited.contains(proven)) return true;
  // Nothing made before the access can cover it, so the walk stops there.
  for (int steps = 0;
       !walk.frontier.empty() && nodes_[walk.frontier.top()].made > access.epoch();
       ++steps) {
    const Knowledge id = step(walk);
    if (id != proven && !is_cover(id)) continue;
    const bool is_worth_keeping = proven != 0 || steps > kLongWalk;
    if (is_worth_keeping && distance == Scope::kDevice) proofs_[access.stamp] = known;
    return true;
  }
  return false;
}

Knowledge Releases::step(Walk& walk) const {
  const Knowledge id = walk.frontier.top();
  const auto& [made, left, right, release] = nodes_[id];
  walk.frontier.pop();
  for (const Knowledge below : {left, right}) {
    if (below != 0 && walk.visited.insert(below).second) walk.frontier.push(below);
  }
  const int thread = release.first_thread == release.last_thread ? release.first_thread
                                                                 : kSeveralThreads;
  if (release.block != 0) walk.found.emplace(key_of(release.block, thread), id);
  return id;
}

}  // namespace simt
