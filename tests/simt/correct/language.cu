// Spellings of launches and declarations that the rewriter must get right.
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <device_launch_parameters.h>

#include <memory>
#include <string>

#include "../cases.cuh"

__global__ void set(int* out, int value = 7) { *out = value; }
__global__ void set(float* out, float value) { *out = value; }
extern "C" __global__ void declared_first(int*, const int* __restrict__);
struct Pair {
  int a, b;
};
static __global__ void add_pair(int* out, Pair pair) { *out = pair.a + pair.b; }
namespace deep::er {
template <class T, int kValue>
__global__ void __launch_bounds__(kValue > 1 ? 64 : 32, 2) size_plus(int* out) {
  *out = sizeof(T) + kValue;
}
}  // namespace deep::er
template <class T>
__global__ void special(T* out) {
  *out = 1;
}
template <>
__global__ void special<int>(int* out) {
  *out = 2;
}
template <class... Values>
__global__ void sum_pack(int* out, Values... values) {
  *out = (values + ...);
}

#define LAUNCH(prefix, ...) prefix##et<<<1, 1>>>(__VA_ARGS__)

CASE(launch_spellings) {
  int* out = zeros(1);
  set<<<1, 1>>>(out);
  EXPECT(fetch(out) == 7);
  // clang-format off
  set << <1, 1 >> > (out, 8);
  EXPECT(fetch(out) == 8);
  ::set
      <<< dim3(1, 1), 4 >> 2,  // A comment with <<< and "quotes.
          0, 0 >>>
      (out, 9);
  EXPECT(fetch(out) == 9);
  deep::er::size_plus<std::pair<int, std::pair<int, int>>, (3 > 2)><<<1, 1>>>(out);
  // clang-format on
  EXPECT(fetch(out) == 13);
  LAUNCH(s, out, 10);
  EXPECT(fetch(out) == 10);
  add_pair<<<1, 1>>>(out, {5, 6});
  EXPECT(fetch(out) == 11);
  declared_first<<<1, 1>>>(out, NULL);
  EXPECT(fetch(out) == -1);
  special<<<1, 1>>>(out);
  EXPECT(fetch(out) == 2);
  sum_pack<<<1, 1>>>(out, 1, 2, 3);
  EXPECT(fetch(out) == 6);
  EXPECT(std::string("k<<<1, 1>>>()") == R"x(k<<<1, 1>>>())x");
}

extern "C" __global__ void declared_first(int* out, const int* __restrict__ in) {
  *out = in == nullptr ? -1 : *in;
}

CASE(launch_through_pointers) {
  int* out = zeros(1);
  void (*table[])(int*, int) = {set};
  int calls = 0;
  if (calls == 0)
    (*table[0])<<<1, 1>>>(out, ++calls);
  else
    table[0]<<<1, 1>>>(out, -1);
  EXPECT(fetch(out) == 1);
  const auto holder =
      std::make_shared<std::pair<void (*)(int*, int), int>>(table[0], 4);
  holder->first<<<1, 1>>>(out, holder->second);
  EXPECT(fetch(out) == 4);

  cudaLaunchConfig_t config{};
  config.gridDim = config.blockDim = 1;
  EXPECT(cudaLaunchKernelEx(&config, table[0], out, 5) == cudaSuccess);
  EXPECT(fetch(out) == 5);
  config.blockDim = 2048;
  EXPECT(cudaLaunchKernelEx(&config, table[0], out, 6) != cudaSuccess);
}

__global__ void number_threads(int* out) {
  const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const int thread =
      (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const int index = block * blockDim.x * blockDim.y * blockDim.z + thread;
  out += index;  // Each thread has its own copy of the parameters.
  *out = index;
}

CASE(three_dimensions) {
  constexpr int kThreads = 2 * 3 * 4 * 5 * 3 * 7;
  int* out = zeros(kThreads);
  number_threads<<<dim3(2, 3, 4), dim3(5, 3, 7)>>>(out);
  for (int i = 0; i < kThreads; ++i) EXPECT(fetch(out + i) == i);
}

__constant__ float weights[3] = {1, 2, 3}, scale;
__device__ __constant__ Pair corner;
__device__ int counter = 40, history[] = {1, 2};
__device__ int* second = &history[1];
__device__ const int kTwo = 2;
__managed__ int answer;
__device__ int twice(int x) { return 2 * x; }
__device__ int (*operation)(int) = twice;

__global__ void use_symbols() {
  static int launches;
  int local[kTwo] = {*second, ++launches};
  counter += operation(local[1]);
  answer = weights[2] * scale + corner.b + local[0];
}

CASE(symbols) {
  const float ten = 10;
  const Pair pair{0, 5};
  cudaMemcpyToSymbol(scale, &ten, sizeof ten);
  cudaMemcpyToSymbol(corner, &pair, sizeof corner);
  use_symbols<<<1, 1>>>();
  use_symbols<<<1, 1>>>();
  int total = 0;
  cudaMemcpyFromSymbol(&total, counter, sizeof total);
  EXPECT(total == 46 && answer == 37 && sizeof weights == 12);
  int* address = nullptr;
  cudaGetSymbolAddress(reinterpret_cast<void**>(&address), counter);
  set<<<1, 1>>>(address, 3);
  EXPECT(fetch(address) == 3);
}

__shared__ int file_scope[2];
struct Complex {
  float re, im;
  __device__ Complex() {}
  __device__ Complex(float r, float i) : re{r}, im{i} {}
  __device__ Complex operator*(Complex o) const {
    return {re * o.re - im * o.im, re * o.im + im * o.re};
  }
};

template <class T>
__device__ T* dynamic() {
  extern __shared__ __align__(16) unsigned char bytes[];
  return reinterpret_cast<T*>(bytes);
}

template <class T, int kCount>
__global__ void shared_forms(int* out) {
  static volatile __shared__ T a[kCount], b[2][kCount];
  alignas(16) __shared__ Complex numbers[1];
  __shared__ union {
    float real;
    int bits;
  } pun;
  extern __shared__ int words[];
  const auto fill = [=] { a[1] = 1, b[1][1] = 2; };
  const volatile T* unused = &a[threadIdx.x + 100];  // Only using it would be wrong.
  if (threadIdx.x == 0 && unused != a) {
    fill();
    numbers[0] = Complex(0, 2) * Complex(0, -2);
    pun.real = 0.0f;
    dynamic<int>()[1] = 8;
    file_scope[1] = 16;
  }
  __syncthreads();
  if (threadIdx.x == 1) {
    *out = a[1] + b[1][1] + numbers->re + pun.bits + words[1] + file_scope[1];
  }
}

CASE(shared_declarations) {
  int* out = zeros(2);
  shared_forms<double, 2><<<1, 2, 8>>>(out);
  shared_forms<char, 5><<<1, 2, 8>>>(out + 1);
  EXPECT(fetch(out) == 31 && fetch(out + 1) == 31);
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
__device__ int only_on_device() { return 1; }
#endif

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return only_on_device();
#else
  return 2;
#endif
}

__global__ void ask_side(int* out) {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;");
#endif
  asm volatile("" ::: "memory");
  *out = side();
}

CASE(cuda_arch) {
  int* out = zeros(1);
  ask_side<<<1, 1>>>(out);
  EXPECT(fetch(out) == 1 && side() == 2);
#ifdef __CUDA_ARCH__
  EXPECT(false);
#endif
}

template <class Function>
__global__ void apply(int* out, Function function) {
  *out = function(*out);
}

struct Shape {
  __device__ virtual int corners() const { return 0; }
};
struct Square : Shape {
  __device__ int corners() const override { return 4; }
};
__device__ __noinline__ int factorial(int n) { return n ? n * factorial(n - 1) : 1; }

CASE(functors_and_recursion) {
  int* out = zeros(1);
  const int step = 1;
  apply<<<1, 1>>>(out, [=] __device__(int x) {
    const Square square;
    return x + step + factorial(static_cast<const Shape&>(square).corners());
  });
  EXPECT(fetch(out) == 25);
}

struct Plain4 {
  float a, b, c, d;
};
__global__ void use_math(float* out, const Plain4* plain) {
  const Plain4 p = *plain;
  const float4 v = make_float4(rsqrtf(4), __expf(0), fminf(p.a, p.d), __fdividef(6, 3));
  *reinterpret_cast<float4*>(out) = v;
  out[4] =
      max(1u, threadIdx.x) + abs(-1.5f) + sinpif(0.5f) + cospif(1) + __ldg(&plain->b);
}

CASE(math_and_vectors) {
  float *out = zeros<float>(5), *in = counting<float>(5);
  use_math<<<1, 1>>>(out, reinterpret_cast<Plain4*>(in + 1));
  const float expected[] = {0.5f, 1, 1, 2, 4.5f};
  for (int i = 0; i < 5; ++i) EXPECT(std::abs(fetch(out + i) - expected[i]) < 1e-5f);
}
