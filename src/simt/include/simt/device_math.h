/// @file
/// What CUDA adds to <math.h>. The fast intrinsics are as accurate as the host's
/// functions, which is more than a GPU promises.
#pragma once

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#define CUDART_INF_F __builtin_inff()
#define CUDART_NAN_F __builtin_nanf("")
#define CUDART_PI_F 3.141592654f
#define CUDART_INF __builtin_inf()
#define CUDART_NAN __builtin_nan("")
#define CUDART_PI 3.1415926535897931

// Plain overloads, not templates: they must win over std::min and a reader's template.
#define SIMT_MIN_MAX(Result, A, B)                                   \
  constexpr Result min(A a, B b) { return b < a || a != a ? b : a; } \
  constexpr Result max(A a, B b) { return b > a || a != a ? b : a; }
#define SIMT_MIN_MAX_PAIRS(Narrow, Wide) \
  SIMT_MIN_MAX(Narrow, Narrow, Narrow)   \
  SIMT_MIN_MAX(Wide, Wide, Wide)         \
  SIMT_MIN_MAX(Wide, Narrow, Wide)       \
  SIMT_MIN_MAX(Wide, Wide, Narrow)
SIMT_MIN_MAX_PAIRS(int, unsigned)
SIMT_MIN_MAX_PAIRS(long, unsigned long)
SIMT_MIN_MAX_PAIRS(long long, unsigned long long)
SIMT_MIN_MAX_PAIRS(float, double)
#undef SIMT_MIN_MAX_PAIRS
#undef SIMT_MIN_MAX

constexpr unsigned umin(unsigned a, unsigned b) { return min(a, b); }
constexpr unsigned umax(unsigned a, unsigned b) { return max(a, b); }
constexpr long long llmin(long long a, long long b) { return min(a, b); }
constexpr long long llmax(long long a, long long b) { return max(a, b); }

// C linkage and noexcept match the C libraries that declare some of these themselves.
#define SIMT_REAL(name, formula)                                       \
  extern "C" inline double name(double x) noexcept { return formula; } \
  extern "C" inline float name##f(float x) noexcept { return name(x); }
SIMT_REAL(rsqrt, 1 / sqrt(x))
SIMT_REAL(rcbrt, 1 / cbrt(x))
SIMT_REAL(sinpi, x == rint(x) ? 0 * x : sin(M_PI * remainder(x, 2)))
SIMT_REAL(cospi, sinpi(0.5 - fabs(remainder(x, 2))))
SIMT_REAL(normcdf, 0.5 * erfc(-x * M_SQRT1_2))
#undef SIMT_REAL
inline void sincospif(float x, float* s, float* c) { *s = sinpif(x), *c = cospif(x); }
inline void sincospi(double x, double* s, double* c) { *s = sinpi(x), *c = cospi(x); }
inline float norm3df(float x, float y, float z) { return hypotf(hypotf(x, y), z); }
inline float fdividef(float x, float y) { return x / y; }

// Macros, because glibc declares these names without defining them.
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __sincosf sincosf
#define __fdividef fdividef

#define SIMT_ROUNDED(letter, T)                           \
  inline T __##letter##add_rn(T x, T y) { return x + y; } \
  inline T __##letter##sub_rn(T x, T y) { return x - y; } \
  inline T __##letter##mul_rn(T x, T y) { return x * y; } \
  inline T __##letter##div_rn(T x, T y) { return x / y; } \
  inline T __##letter##rcp_rn(T x) { return 1 / x; }      \
  inline T __##letter##sqrt_rn(T x) { return sqrt(x); }
SIMT_ROUNDED(f, float)
SIMT_ROUNDED(d, double)
#undef SIMT_ROUNDED
inline float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }
inline double __fma_rn(double x, double y, double z) { return fma(x, y, z); }
inline float __frsqrt_rn(float x) { return rsqrtf(x); }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0.0f), 1.0f); }

// Conversions to integers saturate, and a float NaN gives 0.
#define SIMT_TO_INTEGER(name, T, low, high, rounded)        \
  inline T name(float x) {                                  \
    return x != x             ? 0                           \
           : x <= float(low)  ? (low)                       \
           : x >= float(high) ? (high)                      \
                              : static_cast<T>(rounded(x)); \
  }
#define SIMT_TO_INTEGERS(name, T, low, high)       \
  SIMT_TO_INTEGER(name##_rn, T, low, high, rintf)  \
  SIMT_TO_INTEGER(name##_rz, T, low, high, truncf) \
  SIMT_TO_INTEGER(name##_rd, T, low, high, floorf) \
  SIMT_TO_INTEGER(name##_ru, T, low, high, ceilf)
SIMT_TO_INTEGERS(__float2int, int, INT_MIN, INT_MAX)
SIMT_TO_INTEGERS(__float2uint, unsigned, 0, UINT_MAX)
#undef SIMT_TO_INTEGERS
#undef SIMT_TO_INTEGER
inline float __int2float_rn(int x) { return x; }
inline float __uint2float_rn(unsigned x) { return x; }
inline double __int2double_rn(int x) { return x; }
inline float __double2float_rn(double x) { return x; }

#define SIMT_REINTERPRET(name, To, From) \
  inline To name(From x) { return __builtin_bit_cast(To, x); }
SIMT_REINTERPRET(__float_as_int, int, float)
SIMT_REINTERPRET(__float_as_uint, unsigned, float)
SIMT_REINTERPRET(__int_as_float, float, int)
SIMT_REINTERPRET(__uint_as_float, float, unsigned)
SIMT_REINTERPRET(__double_as_longlong, long long, double)
SIMT_REINTERPRET(__longlong_as_double, double, long long)
#undef SIMT_REINTERPRET
inline int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
inline int __double2loint(double x) { return __double_as_longlong(x); }

namespace simt {
inline unsigned long long concatenate(unsigned high, unsigned low) {
  return static_cast<unsigned long long>(high) << 32 | low;
}
}  // namespace simt

inline double __hiloint2double(int high, int low) {
  return __longlong_as_double(simt::concatenate(high, low));
}
inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
inline unsigned long long __brevll(unsigned long long x) {
  return __builtin_bitreverse64(x);
}
inline int __mulhi(int x, int y) { return static_cast<long long>(x) * y >> 32; }
inline unsigned __umulhi(unsigned x, unsigned y) { return 1ULL * x * y >> 32; }
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return static_cast<unsigned __int128>(x) * y >> 64;
}
inline int __mul24(int x, int y) { return 1LL * (x << 8 >> 8) * (y << 8 >> 8); }
inline unsigned __umul24(unsigned x, unsigned y) {
  return (x & 0xffffff) * (y & 0xffffff);
}
inline unsigned __sad(int x, int y, unsigned z) { return llabs(1LL * x - y) + z; }
inline unsigned __usad(unsigned x, unsigned y, unsigned z) {
  return llabs(1LL * x - y) + z;
}
inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return simt::concatenate(high, low) << shift % 32 >> 32;
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return simt::concatenate(high, low) >> shift % 32;
}
inline unsigned __byte_perm(unsigned x, unsigned y, unsigned selector) {
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) {
    result |= (simt::concatenate(y, x) >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
  }
  return result;
}
