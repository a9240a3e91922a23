// Correct use of memory kinds, copies, streams and events.
#include <thread>

#include "../cases.cuh"

__global__ void add_one(int* data, int count, int stride = 1) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) data[i * stride] += 1;
}

CASE(managed_memory) {
  int *busy, *idle;
  cudaMallocManaged(&busy, 64 * sizeof(int));
  cudaMallocManaged(&idle, sizeof(int));
  cudaMemset(busy, 0, 64 * sizeof(int));
  busy[31] = 4;
  EXPECT(cudaMemPrefetchAsync(busy, 256, {cudaMemLocationTypeDevice, 0}, 0) == 0);
  add_one<<<1, 32>>>(busy, 32);
  *idle = busy[32] = 1;
  cudaDeviceSynchronize();
  EXPECT(busy[31] == 5);
}

CASE(mapped_and_registered_memory) {
  int *mapped, *alias;
  cudaHostAlloc(&mapped, sizeof(int), cudaHostAllocMapped);
  *mapped = 1;
  cudaHostGetDevicePointer(&alias, mapped, 0);
  add_one<<<1, 1>>>(alias, 1);
  std::vector<int> own(100, 7);
  EXPECT(cudaHostRegister(own.data(), 400, cudaHostRegisterMapped) == cudaSuccess);
  cudaHostGetDevicePointer(&alias, own.data(), 0);
  add_one<<<1, 100>>>(alias, 100);
  cudaStreamSynchronize(0);
  EXPECT(*mapped == 2 && own[99] == 8);
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, &own[5]);
  EXPECT(attributes.type == cudaMemoryTypeHost);
  EXPECT(cudaHostUnregister(own.data()) == cudaSuccess);
  cudaPointerGetAttributes(&attributes, &own[5]);
  EXPECT(attributes.type == cudaMemoryTypeUnregistered);
}

CASE(pitched_copies) {
  int host[3][5] = {{1}, {2}, {3}}, *device;
  size_t pitch;
  cudaMallocPitch(&device, &pitch, sizeof host[0], 3);
  cudaMemcpy2D(device, pitch, host, 20, 20, 3, cudaMemcpyHostToDevice);
  add_one<<<1, 3>>>(device, 3, pitch / sizeof(int));
  cudaMemset2D(device + 4, pitch, 0xff, 4, 3);
  cudaMemcpy2DAsync(host, 20, device, pitch, 8, 3, cudaMemcpyDeviceToHost);
  host[1][2] = 9;  // Between the rows that are in flight.
  cudaDeviceSynchronize();
  EXPECT(host[2][0] == 4 && host[2][4] == 0 && fetch(device + 4) == -1);
}

CASE(pipeline) {
  constexpr int kChunk = 100, kBytes = kChunk * sizeof(int);
  int *host, *device = zeros(4 * kChunk);
  cudaMallocHost(&host, 4 * kBytes);
  cudaStream_t streams[4];
  for (int s = 0; s < 4; ++s) {
    cudaStreamCreateWithFlags(&streams[s], cudaStreamNonBlocking);
    int *here = host + s * kChunk, *there = device + s * kChunk;
    for (int i = 0; i < kChunk; ++i) here[i] = s;
    cudaMemcpyAsync(there, here, kBytes, cudaMemcpyHostToDevice, streams[s]);
    add_one<<<1, 128, 0, streams[s]>>>(there, kChunk);
    cudaMemcpyAsync(here, there, kBytes, cudaMemcpyDeviceToHost, streams[s]);
  }
  for (int s = 0; s < 4; ++s) {
    while (cudaStreamQuery(streams[s]) == cudaErrorNotReady) continue;
    EXPECT(host[s * kChunk] == s + 1);
    cudaStreamDestroy(streams[s]);
  }
}

CASE(streams_and_events_order_work) {
  int* data = zeros(64);
  cudaStream_t a, b;
  cudaEvent_t start, done;
  cudaStreamCreate(&a), cudaStreamCreate(&b);
  cudaEventCreate(&start), cudaEventCreate(&done);
  cudaEventRecord(start);
  add_one<<<1, 32, 0, a>>>(data, 32, 2);  // Interleaved, yet never the same element.
  add_one<<<1, 32, 0, b>>>(data + 1, 32, 2);
  add_one<<<1, 64>>>(data, 64);  // The default stream waits for both, and both for it.
  add_one<<<1, 64, 0, a>>>(data, 64);
  cudaEventRecord(done, a);
  cudaStreamWaitEvent(b, done);
  add_one<<<1, 64, 0, b>>>(data, 64);
  bool called = false;
  cudaLaunchHostFunc(
      b, [](void* flag) { *static_cast<bool*>(flag) = true; }, &called);
  EXPECT(fetch(data + 63) == 4 && called);
  float ms = -1;
  EXPECT(cudaEventElapsedTime(&ms, start, done) == cudaSuccess && ms > 0);
}

CASE(host_threads) {
  std::vector<std::thread> workers;
  for (int t = 0; t < 4; ++t) {
    workers.emplace_back([] {
      int* data = zeros(64);
      for (int i = 0; i < 50; ++i) add_one<<<2, 32>>>(data, 64);
      EXPECT(fetch(data + 63) == 50);
    });
  }
  for (std::thread& worker : workers) worker.join();
}

CASE(many_allocations) {
  std::vector<int*> rows(5000);
  for (int*& row : rows) row = zeros(1);
  for (int* row : rows) EXPECT(cudaFree(row) == cudaSuccess);
  for (int i = 0; i < 20000; ++i) {
    int* data = counting(2);
    add_one<<<1, 2>>>(data, 2);
    EXPECT(fetch(data + 1) == 2 && cudaFree(data) == cudaSuccess);
  }
}

CASE(device_queries) {
  cudaDeviceProp properties;
  int threads_per_sm = 0, blocks = 0, threads = 0;
  cudaGetDeviceProperties(&properties, 0);
  cudaDeviceGetAttribute(&threads_per_sm, cudaDevAttrMaxThreadsPerMultiProcessor, 0);
  EXPECT(properties.warpSize == 32 && properties.major * 10 + properties.minor >= 75);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, add_one, 256, 0);
  EXPECT(blocks == threads_per_sm / 256);
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, add_one);
  EXPECT(blocks * threads == threads_per_sm * properties.multiProcessorCount);
  int* data = zeros(1);
  cudaDeviceReset();
  EXPECT(cudaFree(data) == cudaErrorInvalidValue);
}
