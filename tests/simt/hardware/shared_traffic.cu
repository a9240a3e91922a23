// One warp makes one shared-memory access of 4, 8 or 16 bytes per lane.
// Prints one label per launch, in launch order.
#include <cstdio>

constexpr int kIdle = -1;
constexpr int kSharedBytes = 32768;

struct Pattern {
  const char* label;
  int (*element)(int lane);
};

int scramble(int lane) { return (lane * lane * 37 + lane * 11 + 5) % 61; }

const Pattern kPatterns[] = {
    {"contiguous", [](int l) { return l; }},
    {"offset by one", [](int l) { return l + 1; }},
    {"stride 2", [](int l) { return 2 * l; }},
    {"stride 3", [](int l) { return 3 * l; }},
    {"stride 4", [](int l) { return 4 * l; }},
    {"stride 32", [](int l) { return 32 * l; }},
    {"broadcast", [](int) { return 0; }},
    {"pairs", [](int l) { return l / 2; }},
    {"pairs at stride 2", [](int l) { return l / 2 * 2; }},
    {"alternate pairs", [](int l) { return l / 4 * 2 + l % 2; }},
    {"mixed pairs", [](int l) { return l < 16 ? l / 2 : l / 4 * 2 + l % 2; }},
    {"fours", [](int l) { return l / 4; }},
    {"eights", [](int l) { return l / 8; }},
    {"halves in one bank", [](int l) { return l / 16 * 32; }},
    {"repeat every 2", [](int l) { return l % 2; }},
    {"repeat every 4", [](int l) { return l % 4; }},
    {"repeat every 8", [](int l) { return l % 8; }},
    {"repeat every 16", [](int l) { return l % 16; }},
    {"interleaved halves", [](int l) { return l % 16 * 2 + l / 16; }},
    {"scrambled", scramble},
    {"scrambled pairs", [](int l) { return scramble(l / 2); }},
    {"one lane", [](int l) { return l == 5 ? 0 : kIdle; }},
    {"first 8 lanes", [](int l) { return l < 8 ? l : kIdle; }},
    {"first 16 lanes", [](int l) { return l < 16 ? l : kIdle; }},
    {"first 20 lanes", [](int l) { return l < 20 ? l : kIdle; }},
    {"first 8 at stride 4", [](int l) { return l < 8 ? 4 * l : kIdle; }},
    {"even lanes", [](int l) { return l % 2 ? kIdle : l / 2; }},
    {"lanes 0 and 31", [](int l) { return l % 31 ? kIdle : l / 31; }},
};

template <class T>
__global__ void load(const int* elements, T* data) {
  extern __shared__ float4 raw[];
  const int element = elements[threadIdx.x];
  if (element != kIdle) data[threadIdx.x] = reinterpret_cast<T*>(raw)[element];
}

template <class T>
__global__ void store(const int* elements, const T* data) {
  extern __shared__ float4 raw[];
  const int element = elements[threadIdx.x];
  if (element != kIdle) reinterpret_cast<T*>(raw)[element] = data[0];
}

template <class T>
void run_patterns(int* elements, void* data) {
  for (const Pattern& pattern : kPatterns) {
    int chosen[32];
    for (int lane = 0; lane < 32; ++lane) chosen[lane] = pattern.element(lane);
    cudaMemcpy(elements, chosen, sizeof chosen, cudaMemcpyHostToDevice);
    std::printf("%zu-byte load: %s\n", sizeof(T), pattern.label);
    load<<<1, 32, kSharedBytes>>>(elements, static_cast<T*>(data));
    if (sizeof(T) == 4) continue;
    std::printf("%zu-byte store: %s\n", sizeof(T), pattern.label);
    store<<<1, 32, kSharedBytes>>>(elements, static_cast<T*>(data));
  }
}

int main() {
  int* elements;
  void* data;
  cudaMalloc(&elements, 32 * sizeof(int));
  cudaMalloc(&data, 32 * sizeof(float4));
  run_patterns<float>(elements, data);
  run_patterns<double>(elements, data);
  run_patterns<float4>(elements, data);
  return cudaDeviceSynchronize() != cudaSuccess;
}
