#include "runtime/releases.hpp"

#include <algorithm>

namespace simt {

Knowledge Releases::add(Knowledge known, const Release& release) {
  nodes_.push_back({now, known, 0, release});
  return nodes_.size() - 1;
}

Knowledge Releases::join(Knowledge a, Knowledge b) {
  const auto [older, newer] = std::minmax(a, b);
  const Node& node = nodes_[newer];
  if (older == 0 || older == newer || older == node.left || older == node.right) {
    return newer;
  }
  nodes_.push_back({now, older, newer, {}});
  return nodes_.size() - 1;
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
                      Walk& walk) const {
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
  const auto [first, last] = walk.by_block.equal_range(block);
  if (std::any_of(first, last, [&](auto entry) { return is_cover(entry.second); })) {
    return true;
  }
  // Nothing made before the access can cover it, so the walk stops there.
  while (!walk.frontier.empty() && nodes_[walk.frontier.top()].made > access.epoch()) {
    const Knowledge id = walk.frontier.top();
    const Node& node = nodes_[id];
    walk.frontier.pop();
    for (const Knowledge below : {node.left, node.right}) {
      if (below != 0 && walk.visited.insert(below).second) walk.frontier.push(below);
    }
    if (node.release.block != 0) walk.by_block.emplace(node.release.block, id);
    if (is_cover(id)) return true;
  }
  return false;
}

}  // namespace simt
