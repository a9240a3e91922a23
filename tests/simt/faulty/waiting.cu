// Each case has one fault. A comment `CASE: KIND` marks the line that its report names.
#include "../cases.cuh"

constexpr unsigned kAll = 0xffffffff;

__global__ void split_block(bool both) {
  if (threadIdx.x < 32) {
    // two_barriers: divergent barrier; skipped_barrier: divergent barrier
    __syncthreads();
  } else if (both) {
    __syncthreads();
  }
}
CASE(two_barriers) { split_block<<<1, 64>>>(true); }
CASE(skipped_barrier) { split_block<<<1, 64>>>(false); }

__global__ void masks(int which) {
  const int lane = threadIdx.x;
  // own_lane_left_out: wrong mask
  if (which == 0) __shfl_down_sync(0xffff, lane, 1);
  // named_lanes_skip_it: wrong mask; deadlock: wrong mask
  if ((which == 1 || which == 2) && lane < 16) __ballot_sync(kAll, 1);
  if (which == 2) __syncthreads();
  // source_outside_the_mask: wrong mask
  if (which == 3 && lane < 16) __shfl_sync(0xffff, lane, 20);
  if (which == 4 && lane >= 20) return;
  // source_has_returned: wrong mask
  if (which == 4) __shfl_down_sync(kAll, lane, 16);
}
CASE(own_lane_left_out) { masks<<<1, 32>>>(0); }
CASE(named_lanes_skip_it) { masks<<<1, 32>>>(1); }
CASE(deadlock) { masks<<<1, 32>>>(2); }
CASE(source_outside_the_mask) { masks<<<1, 32>>>(3); }
CASE(source_has_returned) { masks<<<1, 32>>>(4); }

__global__ void grid_barrier(int* arrived) {
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    // wait_for_later_block: spin-wait
    while (atomicAdd(arrived, 0) < gridDim.x) __threadfence();
  }
  __syncthreads();
}
CASE(wait_for_later_block) { grid_barrier<<<2, 256>>>(zeros(1)); }

__global__ void poll(const int* flag, bool with_barrier) {
  // plain_spin: spin-wait; spin_around_a_barrier: spin-wait
  while (*flag == 0 && !(with_barrier && __syncthreads_or(0))) continue;
}
CASE(plain_spin) { poll<<<1, 256>>>(zeros(1), false); }
CASE(spin_around_a_barrier) { poll<<<1, 64>>>(zeros(1), true); }

__global__ void count_while_waiting(volatile int* flag, long long* spins) {
  // busy_spin: time limit
  while (*flag == 0) ++*spins;
}
CASE(busy_spin) { count_while_waiting<<<1, 1>>>(zeros(1), zeros<long long>(1)); }

// two_streams: race; kernel_during_upload: race; after_default_stream_memset: race
__global__ void add_one(int* data) { *data += 1; }

cudaStream_t new_stream(unsigned flags = cudaStreamDefault) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, flags);
  return stream;
}
int* pinned() {
  int* data;
  cudaMallocHost(&data, sizeof(int));
  return data;
}

CASE(launch_attribute) {
  cudaLaunchAttribute attribute{cudaLaunchAttributeProgrammaticStreamSerialization};
  const cudaLaunchConfig_t config{1, 1, 0, nullptr, &attribute, 1};
  // launch_attribute: outside the CPU executor's subset
  cudaLaunchKernelEx(&config, add_one, zeros(1));
}

CASE(managed_read_too_soon) {
  int* data;
  cudaMallocManaged(&data, sizeof(int));
  add_one<<<1, 1>>>(data);
  // managed_read_too_soon: missing synchronisation
  printf("%d", *data);
}

CASE(waited_for_another_stream) {
  int* host = pinned();
  cudaMemcpyAsync(host, zeros(1), 4, cudaMemcpyDeviceToHost, new_stream());
  cudaStreamSynchronize(new_stream());
  // waited_for_another_stream: missing synchronisation
  printf("%d", *host);
}

CASE(pageable_read_too_soon) {
  int host;
  cudaMemcpyAsync(&host, zeros(1), 4, cudaMemcpyDeviceToHost);
  // pageable_read_too_soon: missing synchronisation
  printf("%d", host);
}

CASE(source_changed_too_soon) {
  int* host = pinned();
  cudaMemcpyAsync(zeros(1), host, 4, cudaMemcpyHostToDevice);
  // source_changed_too_soon: missing synchronisation
  *host = 1;
}

CASE(timer_read_too_soon) {
  cudaEvent_t start, stop;
  cudaEventCreate(&start), cudaEventCreate(&stop);
  cudaEventRecord(start);
  add_one<<<1, 1>>>(zeros(1));
  cudaEventRecord(stop);
  float ms;
  // timer_read_too_soon: missing synchronisation
  cudaEventElapsedTime(&ms, start, stop);
}

CASE(two_streams) {
  int* data = zeros(1);
  add_one<<<1, 1, 0, new_stream()>>>(data);
  add_one<<<1, 1, 0, new_stream()>>>(data);
}

CASE(kernel_during_upload) {
  int* data = zeros(1);
  cudaMemcpyAsync(data, pinned(), 4, cudaMemcpyHostToDevice, new_stream());
  add_one<<<1, 1, 0, new_stream()>>>(data);
}

CASE(after_default_stream_memset) {
  int* data = zeros(1);
  cudaMemset(data, 0, 4);
  add_one<<<1, 1, 0, new_stream(cudaStreamNonBlocking)>>>(data);
}

CASE(download_during_kernel) {
  int *data = zeros(1), host;
  add_one<<<1, 1, 0, new_stream(cudaStreamNonBlocking)>>>(data);
  // download_during_kernel: race
  cudaMemcpy(&host, data, 4, cudaMemcpyDeviceToHost);
}
