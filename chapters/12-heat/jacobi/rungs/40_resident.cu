/// @file
/// Change from the previous rung: both arrays stay on the device.
// [takes dims[0] <= 65535 * 8]
#include "../resident_loop.hpp"
#include "../steps.hpp"

namespace superstep::jacobi {
namespace {

// [begin run]
template <class Real>
cudaError_t run(Args<Real> p, cudaStream_t stream) {
  return iterate_resident(p, stream, [&](const Real* now, Real* next) {
    return queue_step(now, next, p.plate.rows, p.plate.cols, stream);
  });
}
// [end run]

}  // namespace

/// \~english Queues one kernel per step, between two arrays on the device.
/// \~chinese 两个数组都留在设备上，每一步排入一个核函数。
cudaError_t resident(AnyArgs args, cudaStream_t stream) {
  return std::visit([stream](auto p) { return run(p, stream); }, args);
}

}  // namespace superstep::jacobi
