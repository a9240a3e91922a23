/// @file
/// Records a stream's work as a CUDA graph that can be replayed.
#pragma once
#include "support/handles.hpp"
#include "support/try.hpp"

namespace superstep {

using Graph = Owner<cudaGraphExec_t, cudaGraphExecDestroy>;

// [begin capture]
/// Captures what `enqueue()` puts on `stream`, without running it.
template <class Enqueue>
cudaError_t capture(cudaStream_t stream, Graph* graph, Enqueue enqueue) {
  SUPERSTEP_TRY(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
  const cudaError_t enqueued = enqueue();
  cudaGraph_t recorded = nullptr;
  const cudaError_t ended = cudaStreamEndCapture(stream, &recorded);
  const Owner<cudaGraph_t, cudaGraphDestroy> owner(recorded);
  SUPERSTEP_TRY(enqueued);
  SUPERSTEP_TRY(ended);
  cudaGraphExec_t runnable = nullptr;
  SUPERSTEP_TRY(cudaGraphInstantiateWithFlags(&runnable, recorded, 0));
  graph->reset(runnable);
  return cudaSuccess;
}
// [end capture]

}  // namespace superstep
