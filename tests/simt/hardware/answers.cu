// Prints what the runtime returns for legal and illegal calls, and what intrinsics
// compute at their edges. The executor must print the same lines as a GPU.
#include <cmath>
#include <cstdio>

__constant__ int table[4];

__global__ void nothing() {}
__global__ void __launch_bounds__(64) at_most_64() {}
__global__ void with_static(int* out) {
  __shared__ int words[1024];
  words[threadIdx.x] = 1;
  __syncthreads();
  *out = words[0];
}

constexpr int kWarpRows = 12;
__global__ void warp_answers(unsigned* out) {
  const unsigned lane = threadIdx.x, all = 0xffffffff;
  const unsigned rows[kWarpRows] = {
      __shfl_sync(all, lane, 37),
      __shfl_sync(all, lane, -1, 8),
      __shfl_up_sync(all, lane, 3, 16),
      __shfl_down_sync(all, lane, 3, 8),
      __shfl_down_sync(all, lane, 33),
      __shfl_xor_sync(all, lane, 9, 8),
      __ballot_sync(all, lane % 3 == 0),
      unsigned(__any_sync(all, lane == 7) + 2 * __all_sync(all, lane != 7)),
      __match_any_sync(all, lane / 5),
      unsigned(__syncthreads_count(lane < 11)),
      unsigned(__syncthreads_and(lane < 11) != 0),
      unsigned(__syncthreads_or(lane < 11) != 0)};
  for (int row = 0; row < kWarpRows; ++row) out[row * 32 + lane] = rows[row];
}

#define SHOW(value) printf("%s = %lld\n", #value, static_cast<long long>(value))

// `zero` and `big` arrive at run time, so that the compiler folds nothing.
__global__ void scalar_answers(unsigned* cell, int zero, float big) {
  SHOW(__clz(zero));
  SHOW(__clzll(zero + 1));
  SHOW(__ffs(zero));
  SHOW(__ffsll(zero + 4096));
  SHOW(__popc(zero - 1));
  SHOW(__brev(zero + 6));
  SHOW(__byte_perm(0x33221100 + zero, 0x77665544, 0x5140));
  SHOW(__funnelshift_l(0x80000000 + zero, 1, 33));
  SHOW(__funnelshift_r(2 + zero, 1, 1));
  SHOW(__mul24(0x1800000 + zero, 2));
  SHOW(__umul24(0x1800000 + zero, 2));
  SHOW(__mulhi(zero - 5, 1 << 30));
  SHOW(__umulhi(zero - 5, 1 << 30));
  SHOW(__sad(zero - 5, 4, 1));
  SHOW(__float2int_rn(zero + 2.5f));
  SHOW(__float2int_rd(zero - 2.5f));
  SHOW(__float2int_ru(zero - 2.5f));
  SHOW(__float2int_rz(big));
  SHOW(__float2uint_rz(-big));
  SHOW(__float2int_rn(sqrtf(-big)));
  SHOW(__float_as_int(__saturatef(big)));
  SHOW(__float_as_int(__saturatef(sqrtf(-big))));
  SHOW(min(zero - 1, 1u));
  SHOW(max(sqrtf(-big), 2.0f));
  *cell = 5;
  SHOW(atomicInc(cell, 5));
  SHOW(atomicDec(cell, 9));
  SHOW(atomicDec(cell, 3));
  SHOW(atomicCAS(cell, 3, 8));
  SHOW(atomicXor(cell, 12));
  SHOW(atomicSub(cell, 5));
  SHOW(*cell);
}

void show(const char* call, cudaError_t returned) {
  const cudaError_t last = cudaGetLastError();
  std::printf("%s: %s, then %s\n", call, cudaGetErrorName(returned),
              cudaGetErrorName(last));
}
#define CALL(...) show(#__VA_ARGS__, (__VA_ARGS__))
#define LAUNCH(...) show(#__VA_ARGS__, (__VA_ARGS__, cudaPeekAtLastError()))

void launches(int* device) {
  LAUNCH(nothing<<<1, 1024>>>());
  LAUNCH(nothing<<<1, 1025>>>());
  LAUNCH(nothing<<<1, dim3(33, 33)>>>());
  LAUNCH(nothing<<<1, dim3(1, 1, 65)>>>());
  LAUNCH(nothing<<<0, 32>>>());
  LAUNCH(nothing<<<1, 0>>>());
  LAUNCH(nothing<<<dim3(1, 65536), 1>>>());
  LAUNCH(nothing<<<dim3(1, 1, 65536), 1>>>());
  LAUNCH(nothing<<<0x80000000u, 1>>>());
  LAUNCH(nothing<<<1, 1, 49152>>>());
  LAUNCH(nothing<<<1, 1, 49153>>>());
  LAUNCH(with_static<<<1, 1, 45056>>>(device));
  LAUNCH(with_static<<<1, 1, 45057>>>(device));
  LAUNCH(at_most_64<<<1, 64>>>());
  LAUNCH(at_most_64<<<1, 65>>>());
  const auto limit = cudaFuncAttributeMaxDynamicSharedMemorySize;
  CALL(cudaFuncSetAttribute(nothing, limit, 1 << 20));
  CALL(cudaFuncSetAttribute(nothing, limit, 65536));
  LAUNCH(nothing<<<1, 1, 65536>>>());
  LAUNCH(nothing<<<1, 1, 65537>>>());
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, with_static);
  SHOW(attributes.sharedSizeBytes);
  cudaFuncGetAttributes(&attributes, at_most_64);
  SHOW(attributes.maxThreadsPerBlock);
}

void copies(int* device) {
  static int host[2048], other[2048];
  int* pinned;
  cudaMallocHost(&pinned, 4096);
  const auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
  const auto across = cudaMemcpyDeviceToDevice;
  CALL(cudaMemcpy(device, host, 4096, up));
  CALL(cudaMemcpy(device, host, 4097, up));
  CALL(cudaMemcpy(host, device + 1, 4096, down));
  CALL(cudaMemcpyAsync(device, host, 4097, up));
  CALL(cudaMemcpy(nullptr, host, 4, up));
  CALL(cudaMemcpy(device, nullptr, 4, up));
  CALL(cudaMemcpy(nullptr, nullptr, 0, up));
  CALL(cudaMemcpy(device, host, 4, down));
  CALL(cudaMemcpy(host, device, 4, up));
  CALL(cudaMemcpy(other, host, 4, up));
  CALL(cudaMemcpy(other, host, 4, down));
  CALL(cudaMemcpy(device, host, 4, across));
  CALL(cudaMemcpy(host, device, 4, across));
  CALL(cudaMemcpy(device, device + 8, 4, up));
  CALL(cudaMemcpy(device, device + 8, 4, down));
  CALL(cudaMemcpy(pinned, device, 4, up));
  CALL(cudaMemcpy(device, pinned, 4, down));
  CALL(cudaMemcpy(device, pinned, 4, across));
  CALL(cudaMemcpy(device, host, 4, cudaMemcpyDefault));
  CALL(cudaMemcpy(other, host, 4, cudaMemcpyHostToHost));
  CALL(cudaMemcpy(device, host, 4, static_cast<cudaMemcpyKind>(7)));
  CALL(cudaMemcpy2D(device, 64, host, 64, 64, 64, up));
  CALL(cudaMemcpy2D(device, 64, host, 64, 64, 65, up));
  CALL(cudaMemcpy2D(device, 32, host, 64, 64, 2, up));
  CALL(cudaMemset(device, 0, 4097));
  CALL(cudaMemset(host, 0, 4));
  CALL(cudaMemset(pinned, 0, 4));
  CALL(cudaMemset(nullptr, 0, 0));
  CALL(cudaMemcpyToSymbol(table, host, 16));
  CALL(cudaMemcpyToSymbol(table, host, 17));
  CALL(cudaMemcpyToSymbol(table, host, 16, 4));
  CALL(cudaMemcpyToSymbol(table, host, 16, 0, down));
  CALL(cudaMemcpyToSymbol(other, host, 4));
  CALL(cudaMemcpyFromSymbol(host, table, 8, 8));
  CALL(cudaMemcpy(table, host, 16, up));
  CALL(cudaFree(pinned));
  CALL(cudaFreeHost(pinned));
}

void resources(int* device) {
  int host = 0, *spare = nullptr;
  float ms;
  CALL(cudaMalloc(&spare, size_t{1} << 50));
  CALL(cudaMalloc(&spare, 0));
  SHOW(spare == nullptr);
  CALL(cudaMalloc(static_cast<void**>(nullptr), 4));
  CALL(cudaFree(nullptr));
  CALL(cudaFree(&host));
  CALL(cudaFree(device + 1));
  CALL(cudaFreeHost(device));
  CALL(cudaHostUnregister(&host));
  CALL(cudaMalloc(&spare, 4));
  CALL(cudaFree(spare));
  CALL(cudaFree(spare));
  CALL(cudaSetDevice(99));
  CALL(cudaDeviceGetAttribute(&host, cudaDevAttrWarpSize, 99));
  cudaEvent_t timed, unrecorded, untimed;
  cudaEventCreate(&timed);
  cudaEventCreate(&unrecorded);
  cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
  cudaEventRecord(timed);
  cudaEventRecord(untimed);
  cudaDeviceSynchronize();
  CALL(cudaEventElapsedTime(&ms, timed, timed));
  CALL(cudaEventElapsedTime(&ms, timed, unrecorded));
  CALL(cudaEventElapsedTime(&ms, timed, untimed));
  CALL(cudaEventQuery(unrecorded));
  CALL(cudaEventSynchronize(unrecorded));
  CALL(cudaEventRecord(nullptr));
  CALL(cudaStreamDestroy(nullptr));
}

int main() {
  int* device;
  cudaMalloc(&device, 4096);
  launches(device);
  copies(device);
  resources(device);
  for (int code : {0,   1,   2,   9,   12,  13,  21,  35,  98,  100, 101,
                   209, 400, 600, 700, 701, 710, 712, 713, 719, 801, 999}) {
    const auto error = static_cast<cudaError_t>(code);
    std::printf("%d %s: %s\n", code, cudaGetErrorName(error),
                cudaGetErrorString(error));
  }

  unsigned lanes[kWarpRows * 32];
  warp_answers<<<1, 32>>>(reinterpret_cast<unsigned*>(device));
  cudaMemcpy(lanes, device, sizeof lanes, cudaMemcpyDeviceToHost);
  for (int i = 0; i < kWarpRows * 32; ++i) {
    std::printf("%x%c", lanes[i], i % 32 == 31 ? '\n' : ' ');
  }
  std::fflush(stdout);
  scalar_answers<<<1, 1>>>(reinterpret_cast<unsigned*>(device), 0, 1e20f);
  return cudaDeviceSynchronize() != cudaSuccess;
}
