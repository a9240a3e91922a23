/// @file
/// Records a stream's work as a CUDA graph that can be replayed.
#pragma once
#include "support/handles.hpp"

namespace superstep {

using Graph = Owner<cudaGraphExec_t, cudaGraphExecDestroy>;

/// Captures what `enqueue()` puts on `stream`, without running it.
template <class Enqueue>
Graph capture(cudaStream_t stream, Enqueue enqueue) {
  SUPERSTEP_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  const cudaError_t enqueued = enqueue();
  cudaGraph_t recorded = nullptr;
  const cudaError_t ended = cudaStreamEndCapture(stream, &recorded);
  const Owner<cudaGraph_t, cudaGraphDestroy> owner(recorded);
  check(enqueued, "capturing a graph");
  check(ended, "ending a capture");
  cudaGraphExec_t graph = nullptr;
  SUPERSTEP_CHECK(cudaGraphInstantiateWithFlags(&graph, recorded, 0));
  return Graph(graph);
}

}  // namespace superstep
