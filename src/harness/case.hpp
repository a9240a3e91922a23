/// @file
/// The size of one problem.
#pragma once
#include <cstddef>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

namespace superstep::harness {

/// A length, `{rows, columns}` or `{m, k, n}`.
struct Case {
  std::vector<size_t> dims;

  template <class... Dims>
  requires(sizeof...(Dims) > 0 && (std::is_integral_v<Dims> && ...))
      Case(Dims... values)
      : dims{static_cast<size_t>(values)...} {}

  size_t size() const {
    return std::accumulate(dims.begin(), dims.end(), size_t{1}, std::multiplies{});
  }

  /// As in result files: `1048576`, `1000x800x1200`.
  std::string name() const {
    std::string text;
    for (size_t dim : dims) text += (text.empty() ? "" : "x") + std::to_string(dim);
    return text;
  }
};

}  // namespace superstep::harness
