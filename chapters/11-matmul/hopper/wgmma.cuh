/// @file
/// `wgmma`: four warps multiply a 64 x 16 tile by a 16 x N tile, asynchronously.
#pragma once
#include "tma.cuh"

namespace superstep::hopper {

constexpr int kGroupThreads = 128, kGroupRows = 64;
constexpr int kBoxBytes = kBoxWidth * kRowBytes;  // Of a square box.

// [begin descriptor]
/// \~english Tells the tensor cores where terms `16 * step` to `16 * step + 15` lie in
/// the boxes at `boxes`. `kAcross` is false if K runs along the rows of the boxes.
/// \~chinese 告诉张量核心：从 `boxes` 开始的各块中，第 `16 * step` 到 `16 * step + 15`
/// 项在哪里。K 沿着块的行延伸时，`kAcross` 为假。
template <bool kAcross>
__device__ uint64_t describe(Shared boxes, int step) {
  const uint32_t start = boxes % (1 << 18) / 16 + step * (kAcross ? kRowBytes : 2);
  constexpr uint32_t kNextBox = kBoxBytes / 16;
  constexpr uint64_t kNextEightRows = 8 * kRowBytes / 16, kSwizzle128 = 1;
  // An addition folds into that of the step, where an OR takes its own instruction.
  return (start + (kNextBox << 16)) | kNextEightRows << 32 | kSwizzle128 << 62;
}
// [end descriptor]

// [begin batch]
/// \~english Comes before a batch of `wgmma`. \~chinese 在一批 `wgmma` 之前调用。
__device__ inline void open_batch() {
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

/// \~english Comes after it. \~chinese 在这一批之后调用。
__device__ inline void close_batch() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

/// \~english Waits until at most `kBatches` are running.
/// \~chinese 等到仍在运行的批次不超过 `kBatches` 个。
template <int kBatches>
__device__ void wait_for_batches() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(kBatches) : "memory");
}

/// \~english Keeps the compiler from moving a use of `sums` above the wait.
/// \~chinese 阻止编译器把对 `sums` 的使用提前到等待之前。
template <int kSums>
__device__ void pin(float (&sums)[kSums]) {
#pragma unroll
  for (float& sum : sums) asm volatile("" : "+f"(sum)::"memory");
}
// [end batch]

// PTX names every accumulator register, so each width needs its own list of operands.
// clang-format off
#define SUPERSTEP_NAMES_32 \
  "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, " \
  "%12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, " \
  "%24, %25, %26, %27, %28, %29, %30, %31"
#define SUPERSTEP_NAMES_40 SUPERSTEP_NAMES_32 ", " \
  "%32, %33, %34, %35, %36, %37, %38, %39"
#define SUPERSTEP_NAMES_64 SUPERSTEP_NAMES_40 ", " \
  "%40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, " \
  "%52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define SUPERSTEP_NAMES_96 SUPERSTEP_NAMES_64 ", " \
  "%64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, " \
  "%76, %77, %78, %79, %80, %81, %82, %83, %84, %85, %86, %87, " \
  "%88, %89, %90, %91, %92, %93, %94, %95"
#define SUPERSTEP_NAMES_128 SUPERSTEP_NAMES_96 ", " \
  "%96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, " \
  "%108, %109, %110, %111, %112, %113, %114, %115, %116, %117, %118, %119, " \
  "%120, %121, %122, %123, %124, %125, %126, %127"
#define SUPERSTEP_SUMS_8(i) "+f"(d[i]), "+f"(d[i + 1]), "+f"(d[i + 2]), \
  "+f"(d[i + 3]), "+f"(d[i + 4]), "+f"(d[i + 5]), "+f"(d[i + 6]), "+f"(d[i + 7])
#define SUPERSTEP_SUMS_32(i) SUPERSTEP_SUMS_8(i), SUPERSTEP_SUMS_8(i + 8), \
  SUPERSTEP_SUMS_8(i + 16), SUPERSTEP_SUMS_8(i + 24)
#define SUPERSTEP_SUMS_40(i) SUPERSTEP_SUMS_32(i), SUPERSTEP_SUMS_8(i + 32)
#define SUPERSTEP_SUMS_64(i) SUPERSTEP_SUMS_32(i), SUPERSTEP_SUMS_32(i + 32)
#define SUPERSTEP_SUMS_96(i) SUPERSTEP_SUMS_64(i), SUPERSTEP_SUMS_32(i + 64)
#define SUPERSTEP_SUMS_128(i) SUPERSTEP_SUMS_64(i), SUPERSTEP_SUMS_64(i + 64)

// [begin instruction]
// d += a * b, for BF16 factors that are both in shared memory.
#define SUPERSTEP_BF16(sums, n, a_b, flags) \
  template <bool kAcrossA, bool kAcrossB> \
  __device__ void multiply_bf16(float (&d)[sums], uint64_t a, uint64_t b) { \
    asm volatile("wgmma.mma_async.sync.aligned.m64n" #n "k16.f32.bf16.bf16 {" \
                 SUPERSTEP_NAMES_##sums "}, " a_b ", 1, 1, 1, " flags ";" \
                 : SUPERSTEP_SUMS_##sums(0) \
                 : "l"(a), "l"(b), "n"(int{kAcrossA}), "n"(int{kAcrossB})); \
  }
SUPERSTEP_BF16(32, 64, "%32, %33", "%34, %35")
SUPERSTEP_BF16(64, 128, "%64, %65", "%66, %67")
SUPERSTEP_BF16(96, 192, "%96, %97", "%98, %99")
SUPERSTEP_BF16(128, 256, "%128, %129", "%130, %131")
// [end instruction]

// d = a * b + (add ? d : 0), for FP16 factors, with `a` in registers.
#define SUPERSTEP_FP16(sums, n, a_b, add_name) \
  __device__ inline void multiply_fp16(float (&d)[sums], uint4 a, uint64_t b, int add) { \
    asm volatile("{ .reg .pred add; setp.ne.b32 add, " add_name ", 0;\n" \
                 "wgmma.mma_async.sync.aligned.m64n" #n "k16.f32.f16.f16 {" \
                 SUPERSTEP_NAMES_##sums "}, " a_b ", add, 1, 1, 0; }" \
                 : SUPERSTEP_SUMS_##sums(0) \
                 : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "l"(b), "r"(add)); \
  }
SUPERSTEP_FP16(40, 80, "{%40, %41, %42, %43}, %44", "%45")
SUPERSTEP_FP16(64, 128, "{%64, %65, %66, %67}, %68", "%69")
// clang-format on

}  // namespace superstep::hopper
