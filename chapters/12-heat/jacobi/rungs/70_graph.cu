/// @file
/// Change from the previous rung: a batch is recorded once, then replayed with one
/// call.
// [needs gpu]
#include "../steps.hpp"
#include "support/graph.hpp"

namespace superstep::jacobi {
namespace {

// [begin run]
template <class Real>
cudaError_t run(Args<Real> p, cudaStream_t stream) {
  // A graph fixes its pointers, so each full batch must end where it began.
  static_assert(kBatch % 2 == 0);
  Real* now = p.plate.grid;
  Graph batch;
  SUPERSTEP_TRY(capture(stream, &batch,
                        [&] { return queue_tested_steps(p, now, kBatch, stream); }));
  *p.outcome = {};
  while (const int count = steps_left(p, kBatch)) {
    SUPERSTEP_TRY(count == kBatch ? cudaGraphLaunch(batch.get(), stream)
                                  : queue_tested_steps(p, now, count, stream));
    SUPERSTEP_TRY(Batch().collect(p, now, count, stream));
  }
  return leave_in_grid(p.plate, now, stream);
}
// [end run]

}  // namespace

/// \~english Replays each batch as a CUDA graph. `stream` must not be the default stream.
/// \~chinese 把每一批作为 CUDA 图重放。`stream` 不能是默认流。
cudaError_t graph(AnyArgs args, cudaStream_t stream) {
  return std::visit([stream](auto p) { return run(p, stream); }, args);
}

}  // namespace superstep::jacobi
