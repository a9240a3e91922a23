// Each case has one fault. A comment `CASE: KIND` marks the line that its report names.
#include <algorithm>

#include "../cases.cuh"

__global__ void store_at(int* data, long index) {
  // past_the_end: out of bounds; before_the_start: out of bounds
  // far_past_the_end: out of bounds; freed: use after free; null: null pointer
  // heap_pointer: host pointer in a kernel; stack_pointer: host pointer in a kernel
  // into_a_guard: out of bounds
  data[index] = 1;
}
CASE(past_the_end) { store_at<<<1, 1>>>(zeros(100), 100); }
CASE(before_the_start) { store_at<<<1, 1>>>(zeros(100), -1); }
CASE(far_past_the_end) { store_at<<<1, 1>>>(zeros(100), 0xffffffff); }
CASE(null) { store_at<<<1, 1>>>(nullptr, 3); }
CASE(heap_pointer) { store_at<<<1, 1>>>(new int, 0); }
CASE(stack_pointer) {
  int local;
  store_at<<<1, 1>>>(&local, 0);
}
CASE(into_a_guard) {
  int* array = zeros(100) + 10;
  EXPECT(simt::confine_kernels_to(array, 8 * sizeof(int)) == cudaSuccess);
  store_at<<<1, 1>>>(array, 8);
}
CASE(freed) {
  int* data = zeros(1);
  cudaFree(data);
  zeros(1);
  store_at<<<1, 1>>>(data, 0);
}

int host_table[4];
__device__ int device_table[4];
__constant__ int constant_table[4];

__global__ void load_at(const int* data, int index, int* out) {
  // host_global: host pointer in a kernel
  *out = data[index];
}
CASE(host_global) { load_at<<<1, 1>>>(host_table, 0, zeros(1)); }
CASE(symbol_as_argument) {
  // symbol_as_argument: host pointer in a kernel
  load_at<<<1, 1>>>(device_table, 0, zeros(1));
}

__global__ void overrun(int which, int four, int* out) {
  __shared__ int fixed[4], rows[2][4];
  extern __shared__ int sized[];
  int local[4] = {};
  int *shared_pointer = fixed, *device_pointer = device_table;
  // static_shared: out of bounds
  if (which == 0) shared_pointer[four] = 1;
  // dynamic_shared: out of bounds
  if (which == 1) sized[four] = 1;
  // local_array: out of bounds
  if (which == 2) *out = local[four];
  // next_row: out of bounds
  if (which == 3) rows[0][four] = 1;
  // device_variable: out of bounds
  if (which == 4) device_pointer[four] = 1;
  // constant_variable: out of bounds
  if (which == 5) *out = *(constant_table + four);
  // constant_store: store to constant memory
  if (which == 6) *(constant_table + four / 2) = 1;
  // misaligned_vector: misaligned address
  if (which == 7) *reinterpret_cast<int4*>(out + 1) = make_int4(1, 2, 3, 4);
  // atomic_past_the_end: out of bounds
  if (which == 8) atomicAdd(out + 2 * four, 1);
  // division_by_zero: crash
  if (which == 9) *out = which / (four - 4);
  // false_assertion: assertion failed
  assert(which != 10);
}
void run_overrun(int which) { overrun<<<1, 1, 16>>>(which, 4, zeros(8)); }
CASE(static_shared) { run_overrun(0); }
CASE(dynamic_shared) { run_overrun(1); }
CASE(local_array) { run_overrun(2); }
CASE(next_row) { run_overrun(3); }
CASE(device_variable) { run_overrun(4); }
CASE(constant_variable) { run_overrun(5); }
CASE(constant_store) { run_overrun(6); }
CASE(misaligned_vector) { run_overrun(7); }
CASE(atomic_past_the_end) { run_overrun(8); }
CASE(division_by_zero) { run_overrun(9); }
CASE(false_assertion) { run_overrun(10); }

// Each way in which source code can touch memory must reach the checker.
__device__ float first_of(float4 v) { return v.x; }
__global__ void vector_forms(int which, float4* good, float4* bad) {
  // vector_copy: out of bounds
  if (which == 0) *good = *bad;
  // vector_made: out of bounds
  if (which == 1) *bad = make_float4(1, 2, 3, 4);
  // vector_by_value: out of bounds
  if (which == 2) good->x = first_of(*bad);
  // vector_cleared: out of bounds
  if (which == 3) *bad = float4{};
  // cached_load: out of bounds
  if (which == 4) *good = __ldg(bad);
}
void run_vector_form(int which) {
  float4* one = zeros<float4>(1);
  vector_forms<<<1, 1>>>(which, one, one + 1);
}
CASE(vector_copy) { run_vector_form(0); }
CASE(vector_made) { run_vector_form(1); }
CASE(vector_by_value) { run_vector_form(2); }
CASE(vector_cleared) { run_vector_form(3); }
CASE(cached_load) { run_vector_form(4); }

__device__ int* big_scratch() {
  __shared__ int scratch[8192];
  return scratch;
}
// shared_in_a_callee: too much shared memory
__global__ void use_scratch() { *big_scratch() = 1; }
CASE(shared_in_a_callee) { use_scratch<<<1, 1, 32768>>>(); }

// host_reads_device: device pointer on the host
CASE(host_reads_device) { printf("%d", *zeros(1)); }
// host_reads_symbol: device pointer on the host
CASE(host_reads_symbol) { printf("%d", device_table[0]); }
// host_memcpy: device pointer on the host
CASE(host_memcpy) { memcpy(host_table, zeros(4), sizeof host_table); }
// inside_the_library: device pointer on the host
CASE(inside_the_library) { std::fill_n(zeros(4), 4, 1); }

CASE(host_overruns_pinned) {
  int* pinned;
  cudaMallocHost(&pinned, 16);
  // host_overruns_pinned: out of bounds
  pinned[4] = 1;
}

CASE(overlap) {
  int* data = zeros(8);
  // overlap: overlapping copy
  cudaMemcpy(data + 1, data, 16, cudaMemcpyDeviceToDevice);
}
