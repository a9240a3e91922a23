/// @file
/// The arithmetic of one point. Every rung uses it, so all agree to the last bit.
#pragma once
#include <cuda_runtime.h>

#include <cmath>
#include <cstddef>

namespace superstep::jacobi {

// [begin stencil]
/// \~english A quarter of `sum`, rounded on its own. Fused with a later addition, it
/// would round differently among the subnormal numbers at the front of spreading heat.
/// \~chinese `sum` 的四分之一，单独舍入。若与后面的加法融合，在热量扩散前沿的
/// 非规格化数上，舍入结果就会不同。
template <class Real>
__host__ __device__ Real quarter(Real sum) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(Real) == 4) return __fmul_rn(sum, 0.25f);
  if constexpr (sizeof(Real) == 8) return __dmul_rn(sum, 0.25);
#endif
  return sum * Real(0.25);
}

/// \~english The mean of the neighbours of `*point`, in the one fixed order.
/// \~chinese `*point` 四个邻点的平均值，加法顺序固定不变。
template <class Real>
__host__ __device__ Real mean_around(const Real* point, size_t pitch) {
  return quarter((*(point - pitch) + point[-1]) + (point[pitch] + point[1]));
}

/// \~english The stopping test. A NaN counts as moving, so it never passes as settled.
/// \~chinese 停止判据。NaN 一律算作仍在变化，不会被误判为已收敛。
template <class Real>
__host__ __device__ bool has_moved(Real before, Real after, Real tolerance) {
  return !(std::fabs(after - before) < tolerance);
}
// [end stencil]

}  // namespace superstep::jacobi
