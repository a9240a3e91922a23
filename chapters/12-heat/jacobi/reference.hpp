/// @file
/// One plain step on the host, written apart from the rungs' code.
#pragma once
#include <algorithm>
#include <cmath>
#include <vector>

namespace superstep::jacobi {

/// Returns the largest change. Works in place, keeping the old values of two rows.
template <class T>
T reference_step(std::vector<T>& grid, size_t rows, size_t cols) {
  T largest = 0;
  if (rows < 3) return largest;
  std::vector<T> above(grid.data(), grid.data() + cols), old(cols);
  for (size_t y = 1; y + 1 < rows; ++y) {
    T* const row = grid.data() + y * cols;
    const T* const below = row + cols;
    std::copy_n(row, cols, old.data());
    for (size_t x = 1; x + 1 < cols; ++x) {
      row[x] = ((above[x] + old[x - 1]) + (below[x] + old[x + 1])) / 4;
      largest = std::max(largest, std::abs(row[x] - old[x]));
    }
    above.swap(old);
  }
  return largest;
}

}  // namespace superstep::jacobi
