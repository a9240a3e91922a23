// Wrong on purpose: many threads add to one total without an atomic.
// Build and run: nvcc lost_updates.cu -o lost_updates && ./lost_updates
// [fault race]
#include <cstdio>
#include <cstdlib>

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

// [begin kernel]
__global__ void count_twice(unsigned* plain, unsigned* atomic) {
  *plain += 1;  // A load, an add and a store: other threads get in between.
  atomicAdd(atomic, 1);
}
// [end kernel]

int main() {
  const unsigned blocks = 256, threads = 256;
  unsigned* d_counts;
  check(cudaMalloc(&d_counts, 2 * sizeof(unsigned)));
  std::printf("%u threads each add 1\n", blocks * threads);

  bool atomic_is_right = true;
  for (int run = 1; run <= 3; ++run) {
    unsigned counts[2];
    check(cudaMemset(d_counts, 0, sizeof counts));
    count_twice<<<blocks, threads>>>(d_counts, d_counts + 1);
    check(cudaGetLastError());
    check(cudaMemcpy(counts, d_counts, sizeof counts, cudaMemcpyDeviceToHost));
    std::printf("run %d: += gives %u, atomicAdd gives %u\n", run, counts[0], counts[1]);
    atomic_is_right = atomic_is_right && counts[1] == blocks * threads;
  }
  check(cudaFree(d_counts));
  return atomic_is_right ? 0 : 1;
}
