/// @file
/// `Reducer` among other work: stream order, concurrent streams, threads and graphs.
#include <cmath>
#include <future>
#include <superstep/reduce.hpp>

#include "device_test.hpp"
#include "harness/random.hpp"
#include "library/on_device.hpp"
#include "reduction_writer.hpp"
#include "support/try.hpp"
#ifndef SUPERSTEP_EXECUTOR
#include "support/graph.hpp"
#endif

namespace superstep {
namespace {

using ReduceInStreams = GpuTest;

/// Terms of very different sizes, so that a change of order changes the sum.
std::vector<double> uneven_terms(size_t n, uint64_t seed) {
  harness::Random random(seed);
  std::vector<double> terms(n);
  for (double& x : terms) x = std::ldexp(random.real(-1, 1), random.integer(0, 30));
  return terms;
}

// The overlapped launch must still wait for its input.
TEST_F(ReduceInStreams, SeesWhatThePreviousKernelWrote) {
  const Stream stream = make_stream();
  for (cudaStream_t queue : {stream.get(), cudaStream_t{}}) {
    Reducer reducer(queue);
    const int n = 300'001, rounds = 100;
    const harness::GuardedArray<int> data(n);
    const harness::GuardedArray<int64_t> out(rounds);
    for (int i = 0; i < rounds; ++i) {
      SUPERSTEP_CHECK(fill_late(data.data(), n, i, queue));
      SUPERSTEP_CHECK(reducer.sum(data.data(), n, out.data() + i));
    }
    const auto sums = out.download();
    for (int i = 0; i < rounds; ++i) ASSERT_EQ(sums[i], int64_t{n} * i);
  }
}

// Each call appends the sum so far, so the next call's input depends on it.
TEST_F(ReduceInStreams, SeesWhatThePreviousCallWrote) {
  const size_t n = 100'000, rounds = 30;
  const auto data = on_device(std::vector<double>(n + rounds, 1));
  Reducer reducer;
  for (size_t i = n; i < n + rounds; ++i) {
    SUPERSTEP_CHECK(reducer.sum(data.data(), i, data.data() + i));
  }
  EXPECT_EQ(data.download().back(), std::ldexp(n, rounds - 1));
}

TEST_F(ReduceInStreams, ConcurrentStreamsRepeatTheirBits) {
  const auto work = [](size_t n) {
    const Stream stream = make_stream();
    Reducer reducer(stream.get());
    const auto x = on_device(uneven_terms(n, n));
    const harness::GuardedArray<double> sums(100);
    for (size_t i = 0; i < sums.size(); ++i) {
      SUPERSTEP_CHECK(reducer.sum(x.data(), n, sums.data() + i));
    }
    return sums.download();
  };
  const std::vector<size_t> lengths = {9'001,   50'000,  70'001,
                                       200'003, 1 << 20, 3'000'017};
  std::vector<std::future<std::vector<double>>> running;
  running.reserve(lengths.size());
  for (size_t n : lengths) running.push_back(std::async(std::launch::async, work, n));
  for (auto& task : running) task.wait();
  for (size_t i = 0; i < lengths.size(); ++i) {
    const auto x = on_device(uneven_terms(lengths[i], lengths[i]));
    const double alone = RESULT(double, Reducer().sum(x.data(), x.size(), out));
    for (double sum : running[i].get()) ASSERT_EQ(sum, alone) << lengths[i];
  }
}

TEST_F(ReduceInStreams, RefusesAnotherThreadsDefaultStream) {
  const Reducer reducer(cudaStreamPerThread);
  EXPECT_EQ(reducer.status(), cudaSuccess);
  EXPECT_EQ(std::async(std::launch::async, [&] { return reducer.status(); }).get(),
            cudaErrorInvalidResourceHandle);
}

#ifndef SUPERSTEP_EXECUTOR  // It has no graphs.
TEST_F(ReduceInStreams, ReplaysInAGraph) {
  const Stream stream = make_stream();
  Reducer reducer(stream.get());
  const size_t n = 500'009;
  const harness::GuardedArray<int> data(n);
  harness::GuardedArray<int64_t> out(2);
  const auto enqueue = [&] {
    EXPECT_EQ(Reducer(stream.get()).status(), cudaErrorStreamCaptureUnsupported);
    SUPERSTEP_TRY(fill_late(data.data(), n, 2, stream.get()));
    SUPERSTEP_TRY(reducer.sum(data.data(), n, out.data()));
    SUPERSTEP_TRY(fill_late(data.data(), n, 3, stream.get()));
    return reducer.sum_of_cubes(data.data(), n, out.data() + 1);
  };
  Graph graph;
  SUPERSTEP_CHECK(capture(stream.get(), &graph, enqueue));
  for (int replay = 0; replay < 5; ++replay) {
    out.poison();
    SUPERSTEP_CHECK(cudaGraphLaunch(graph.get(), stream.get()));
    EXPECT_EQ(out.download(), (std::vector<int64_t>{2 * n, 27 * n}));
  }
}
#endif

}  // namespace
}  // namespace superstep
