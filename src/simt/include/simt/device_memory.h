/// @file
/// Device side: atomics, fences, and loads and stores with cache hints.
#pragma once

#include <type_traits>

#include "wrapper.h"

// Each atomic function, as the new value that it makes of `old` and `value`.
#define SIMT_INTEGER_ATOMICS(X, T) \
  X(atomicAdd, T, old + value)     \
  X(atomicExch, T, value)          \
  X(atomicAnd, T, (old & value))   \
  X(atomicOr, T, old | value)      \
  X(atomicXor, T, old ^ value)
#define SIMT_ATOMICS(X)                                             \
  SIMT_INTEGER_ATOMICS(X, int)                                      \
  SIMT_INTEGER_ATOMICS(X, unsigned)                                 \
  SIMT_INTEGER_ATOMICS(X, unsigned long long)                       \
  X(atomicSub, int, old - value)                                    \
  X(atomicSub, unsigned, old - value)                               \
  X(atomicInc, unsigned, old >= value ? 0 : old + 1)                \
  X(atomicDec, unsigned, old == 0 || old > value ? value : old - 1) \
  X(atomicAdd, float, old + value)                                  \
  X(atomicAdd, double, old + value)                                 \
  X(atomicExch, float, value)
#define SIMT_EXTREMA(X, T)                   \
  X(atomicMin, T, value < old ? value : old) \
  X(atomicMax, T, value > old ? value : old)
#define SIMT_CONDITIONAL_ATOMICS(X) \
  SIMT_EXTREMA(X, int)              \
  SIMT_EXTREMA(X, unsigned)         \
  SIMT_EXTREMA(X, long long)        \
  SIMT_EXTREMA(X, unsigned long long)
#define SIMT_SWAPPABLE_TYPES(X) \
  X(unsigned short) X(int) X(unsigned) X(unsigned long long)

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define SIMT_DECLARE_ATOMIC(name, T, result) T name(T* address, T value);
#define SIMT_DECLARE_SWAP(T) T atomicCAS(T* address, T expected, T value);
// NOLINTEND(bugprone-macro-parentheses)
SIMT_ATOMICS(SIMT_DECLARE_ATOMIC)
SIMT_CONDITIONAL_ATOMICS(SIMT_DECLARE_ATOMIC)
SIMT_SWAPPABLE_TYPES(SIMT_DECLARE_SWAP)
#undef SIMT_DECLARE_ATOMIC
#undef SIMT_DECLARE_SWAP

void __threadfence_block();
void __threadfence();
void __threadfence_system();

// A cache hint changes neither the value nor the sectors that a request touches.
#define SIMT_LOAD(name)                   \
  template <class T>                      \
  SIMT_WRAPPER T name(const T* address) { \
    return *address;                      \
  }
#define SIMT_STORE(name)                                          \
  template <class T>                                              \
  SIMT_WRAPPER void name(T* address, std::remove_cv_t<T> value) { \
    *address = value;                                             \
  }
SIMT_LOAD(__ldg)
SIMT_LOAD(__ldca)
SIMT_LOAD(__ldcg)
SIMT_LOAD(__ldcs)
SIMT_LOAD(__ldlu)
SIMT_STORE(__stwb)
SIMT_STORE(__stcg)
SIMT_STORE(__stcs)
SIMT_STORE(__stwt)
#undef SIMT_LOAD
#undef SIMT_STORE
