// Four readings of "replace each point by the mean of its neighbours".
// Build and run: nvcc readings.cu -o readings && ./readings
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

constexpr int kSize = 12;
constexpr double kTolerance = 0.001, kThreshold = 5.5;
using Plate = std::array<double, kSize * kSize>;

__host__ __device__ bool on_edge(int x, int y) {
  return x == 0 || y == 0 || x == kSize - 1 || y == kSize - 1;
}

// [begin kernel]
enum class Edges {
  kFixed,      // Edge points never change.
  kInsulated,  // They do, and a missing neighbour takes the point's own value.
  kFree,       // They do, and a missing neighbour is left out of the mean.
};

__global__ void step(const double* now, double* next, Edges edges, int neighbours) {
  const int x = threadIdx.x, y = threadIdx.y, i = y * kSize + x;
  double sum = 0;
  int count = 0;
  for (int v = y - 1; v <= y + 1; ++v) {
    for (int u = x - 1; u <= x + 1; ++u) {
      const bool self = u == x && v == y, diagonal = u != x && v != y;
      const bool missing = u < 0 || v < 0 || u >= kSize || v >= kSize;
      if (self || (diagonal && neighbours == 4)) continue;
      if (missing && edges == Edges::kFree) continue;
      sum += missing ? now[i] : now[v * kSize + u];
      ++count;
    }
  }
  next[i] = edges == Edges::kFixed && on_edge(x, y) ? now[i] : sum / count;
}
// [end kernel]

double largest_difference(const Plate& a, const Plate& b) {
  double largest = 0;
  for (size_t i = 0; i < a.size(); ++i) largest = std::fmax(largest, fabs(a[i] - b[i]));
  return largest;
}

struct Reading {
  const char* name;
  Edges edges;
  int neighbours;
  int steps, interior, total;  // The known answers; 0 steps means that it never stops.
};

bool solve(const Reading& reading, double* d_now, double* d_next) {
  Plate now, before;
  for (int i = 0; i < kSize * kSize; ++i) {
    const int x = i % kSize, y = i / kSize;
    now[i] = on_edge(x, y) ? std::max(x, y) : 0;
  }
  before = now;
  const auto stepped = [&](Plate plate) {
    check(cudaMemcpy(d_now, plate.data(), sizeof plate, cudaMemcpyHostToDevice));
    step<<<1, dim3(kSize, kSize)>>>(d_now, d_next, reading.edges, reading.neighbours);
    check(cudaGetLastError());
    check(cudaMemcpy(plate.data(), d_next, sizeof plate, cudaMemcpyDeviceToHost));
    return plate;
  };

  // [begin loop]
  int steps = 0;
  bool settled = false, swinging = false;
  for (; !settled && !swinging && steps < 10000; ++steps) {
    const Plate next = stepped(now);
    settled = largest_difference(next, now) < kTolerance;
    // Still moving, yet back where it was two steps ago.
    swinging = !settled && largest_difference(next, before) < 1e-9;
    before = now;
    now = next;
  }
  // [end loop]

  int interior = 0, total = 0;
  double sum = 0;
  for (int i = 0; i < kSize * kSize; ++i) {
    total += now[i] > kThreshold;
    interior += now[i] > kThreshold && !on_edge(i % kSize, i / kSize);
    sum += now[i];
  }
  std::printf("%-9s  %10d  %5d  %-7s  %8d  %5d  %5.3f\n", reading.name,
              reading.neighbours, steps, settled ? "yes" : "no", interior, total,
              sum / now.size());
  if (swinging) {
    std::printf("\nthe last reading swings between two plates:\n");
    for (int later = 0; later < 4; ++later, now = stepped(now)) {
      std::printf("step %d, start of the top row: %.4f %.4f %.4f %.4f\n", steps + later,
                  now[0], now[1], now[2], now[3]);
    }
  }
  const bool as_known = reading.steps == 0 ? swinging : steps == reading.steps;
  return as_known && interior == reading.interior && total == reading.total;
}

int main() {
  const Reading readings[] = {
      {"fixed", Edges::kFixed, 4, 153, 87, 120},
      {"fixed", Edges::kFixed, 8, 109, 87, 120},
      {"insulated", Edges::kInsulated, 4, 217, 0, 0},
      {"free", Edges::kFree, 4, 0, 0, 0},
  };
  double *d_now, *d_next;
  check(cudaMalloc(&d_now, sizeof(Plate)));
  check(cudaMalloc(&d_next, sizeof(Plate)));
  std::printf("%47s\n", "above 5.5");
  std::printf("edges      neighbours  steps  settled  interior  total   mean\n");
  bool right = true;
  for (const Reading& reading : readings) right &= solve(reading, d_now, d_next);
  check(cudaFree(d_now));
  check(cudaFree(d_next));
  return right ? 0 : 1;
}
