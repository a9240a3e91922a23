/// @file
/// What `Multiplier` promises for either type of element. Each ladder's test program
/// instantiates the suite for its own.
#pragma once
#include <future>

#include "../../chapters/11-matmul/cut.hpp"
#include "../../chapters/11-matmul/scratch.hpp"
#include "device_test.hpp"
#include "library/matmul_trial.hpp"
#ifndef SUPERSTEP_EXECUTOR
#include "support/graph.hpp"
#endif

namespace superstep::matmul {

/// Matrices, vectors and a dot product, in whole packs and not. On a GPU, also sums in
/// many parts, and products large enough for the fastest tensor cores.
inline std::vector<Sizes> assorted_sizes() {
  std::vector<Sizes> all = {{1, 1, 1},   {24, 40, 16}, {35, 21, 13}, {40, 72, 1},
                            {1, 72, 40}, {19, 1, 23},  {1, 777, 1}};
  if (!harness::kOnExecutor) {
    all.insert(all.end(), {{40, 20'000, 24},
                           {3000, 520, 1},
                           {1, 4099, 1201},
                           {5000, 104, 8},
                           {7, 301, 4001},
                           {776, 1032, 520},
                           {1031, 769, 643}});
  }
  return all;
}

/// Large enough for any path that packs its factors.
constexpr Sizes kPacked{1031, 769, 643}, kLargerPacked{1543, 1025, 1289};

/// More than twice round the longest pipeline.
constexpr size_t kSteps = harness::kOnExecutor ? 3 : 10;
/// Enough for several groups of parts. Racecheck's time grows with every step, so the
/// sanitizers leave out the tests that are instantiated as `Long`.
constexpr size_t kManySteps = 77;

/// The fewest parts, from `steps` on, that are added in groups, unless that takes very
/// many.
inline size_t parts_for_groups(const Tiling& tiling, size_t steps) {
  for (size_t parts = steps; parts <= kManySteps && !harness::kOnExecutor; ++parts) {
    if (group_size(parts, size_t{tiling.rows} * tiling.cols) < parts) return parts;
  }
  return steps;
}

/// Runs each kernel whole and in parts, on a shape with a ragged tile in each
/// direction.
template <class T>
void test_each(const Kernels<T>& kernels, size_t extra, const Options& options,
               size_t steps) {
  Scratch scratch;
  SUPERSTEP_CHECK(scratch.set_up(nullptr));
  for (const Kernel<T>& kernel : kernels) {
    const Tiling& tiling = kernel.tiling;
    for (size_t parts : {size_t{1}, size_t{2}, parts_for_groups(tiling, steps)}) {
      const size_t k = (std::max(steps, parts) - 1) * tiling.step + extra;
      const Trial<T> trial({tiling.rows + extra, k, tiling.cols + extra}, options);
      SUPERSTEP_CHECK(
          kernel.launch(trial.product(), parts, scratch.workspace(), nullptr, nullptr));
      ASSERT_TRUE(trial.is_right()) << "tiles of " << tiling.rows << "x" << tiling.cols
                                    << ", " << parts << " parts";
    }
  }
}

template <class T>
class Multiply
    : public std::conditional_t<std::is_same_v<T, float>, DeviceTest, GpuTest> {};
template <class T>
class MultiplyOnGpu : public GpuTest {};
TYPED_TEST_SUITE_P(Multiply);
TYPED_TEST_SUITE_P(MultiplyOnGpu);

TYPED_TEST_P(Multiply, TakesEveryTransposition) {
  Multiplier multiplier;
  for (Sizes sizes : assorted_sizes()) {
    for (int which = 0; which < 4; ++which) {
      const Options options{.a = {(which & 1) != 0}, .b = {(which & 2) != 0}};
      ASSERT_TRUE(Trial<TypeParam>(sizes, options).is_solved_by(multiplier));
    }
  }
}

// Each matrix in turn is the only one that is not aligned.
TYPED_TEST_P(Multiply, TakesGapsAndOffsetsAndLeavesTheGapsAlone) {
  Multiplier multiplier;
  for (Sizes sizes : assorted_sizes()) {
    for (Placement place :
         {Placement{.gap = 8}, Placement{.gap = 3}, Placement{.offset = 1}}) {
      for (const Options& options :
           {Options{.a = place}, Options{.b = place}, Options{.c = place}}) {
        ASSERT_TRUE(Trial<TypeParam>(sizes, options).is_solved_by(multiplier));
      }
    }
    const Options all{.a = {true, 5, 3}, .b = {true, 16, 2}, .c = {false, 1, 1}};
    ASSERT_TRUE(Trial<TypeParam>(sizes, all).is_solved_by(multiplier));
  }
}

TYPED_TEST_P(Multiply, WeighsTheProductAndTheOldResult) {
  Multiplier multiplier;
  for (Sizes sizes : assorted_sizes()) {
    for (const Options& options :
         {Options{.alpha = -2.5f}, Options{.beta = 1},
          Options{.c = {.gap = 1}, .alpha = 0.3f, .beta = -7}}) {
      ASSERT_TRUE(Trial<TypeParam>(sizes, options).is_solved_by(multiplier));
    }
  }
}

TYPED_TEST_P(Multiply, IgnoresTheFactorsWhenNoTermCounts) {
  Multiplier multiplier;
  for (float beta : {0.0f, 1.0f, -0.5f}) {
    for (Sizes sizes : {Sizes{37, 9, 20}, Sizes{1, 9, 20}, Sizes{20, 9, 1}}) {
      Trial<TypeParam> weightless(sizes, {.alpha = 0, .beta = beta}, constant(kNan));
      EXPECT_TRUE(weightless.is_solved_by(multiplier));

      const Trial<TypeParam> empty({sizes.m, 0, sizes.n},
                                   {.alpha = kInfinity, .beta = beta});
      Product<TypeParam> p = empty.product();
      p.a = p.b = {};
      ASSERT_EQ(multiplier.multiply(p), cudaSuccess);
      EXPECT_TRUE(empty.is_right());
    }
  }
}

TYPED_TEST_P(Multiply, NeedsNoMatricesForAnEmptyResult) {
  Multiplier multiplier;
  EXPECT_EQ(multiplier.multiply(Product<TypeParam>{0, 5, 7, {}, {}, nullptr, 0}),
            cudaSuccess);
  EXPECT_EQ(multiplier.multiply(Product<TypeParam>{5, 7, 0, {}, {}, nullptr, 0}),
            cudaSuccess);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
}

TYPED_TEST_P(Multiply, RefusesInvalidArgumentsAndLeavesTheResultAlone) {
  using P = Product<TypeParam>;
  static constexpr auto kSkew = [](const TypeParam* data) {
    return reinterpret_cast<TypeParam*>(reinterpret_cast<uintptr_t>(data) + 1);
  };
  const std::vector<void (*)(P&)> mistakes = {
      [](P& p) { p.a.data = nullptr; },
      [](P& p) { p.b.data = nullptr; },
      [](P& p) { p.c = nullptr; },
      [](P& p) { p.a.data = kSkew(p.a.data); },
      [](P& p) { p.b.data = kSkew(p.b.data); },
      [](P& p) { p.c = kSkew(p.c); },
      [](P& p) { --p.a.ld; },
      [](P& p) { --p.b.ld; },
      [](P& p) { --p.ldc; },
      [](P& p) { p.a.transposed = true; },  // Its rows would be longer than `ld`.
      [](P& p) { p.b.transposed = true; },
      [](P& p) { p.a.data = p.c; },
      [](P& p) { p.b.data = p.c; },
      [](P& p) { p.m = -1; },
      [](P& p) { p.k = p.a.ld = size_t{1} << 31; },
      [](P& p) { p.n = p.b.ld = p.ldc = size_t{1} << 31; },
      [](P& p) { p.b.ld = -8; },
      [](P& p) { p.ldc = size_t{1} << 62; },  // Times the rows, it wraps to 0.
  };
  Multiplier multiplier;
  Trial<TypeParam> trial({12, 8, 4}, {.beta = 2});
  const std::vector<float> before = trial.result();
  for (size_t i = 0; i < mistakes.size(); ++i) {
    P p = trial.product();
    mistakes[i](p);
    EXPECT_EQ(multiplier.multiply(p), cudaErrorInvalidValue) << "mistake " << i;
    ASSERT_EQ(trial.result(), before) << "mistake " << i;
  }
  EXPECT_TRUE(trial.is_solved_by(multiplier));
}

// Only the rows and columns that they belong to are spoilt.
TYPED_TEST_P(Multiply, CarriesInfinitiesAndNansThrough) {
  Multiplier multiplier;
  for (Sizes sizes : assorted_sizes()) {
    const auto with = [](const Generator& rest, size_t row, size_t col,
                         float value) -> Generator {
      return
          [=](size_t y, size_t x) { return y == row && x == col ? value : rest(y, x); };
    };
    const size_t last = sizes.k - 1;
    const Generator a = with(with(uniform(1), 0, last, kInfinity), 3, 0, kNan);
    const Generator b = with(with(uniform(2), last, 2, 0), 0, 5, -kInfinity);
    ASSERT_TRUE(Trial<TypeParam>(sizes, {}, a, b).is_solved_by(multiplier));
  }
}

TYPED_TEST_P(Multiply, MovesAndRefusesAnotherThreadsDefaultStream) {
  Trial<TypeParam> trial({5, 6, 7});
  Multiplier first(cudaStreamPerThread);
  Multiplier second = std::move(first);
  // NOLINTNEXTLINE(bugprone-use-after-move): that is what is tested.
  EXPECT_EQ(first.multiply(trial.product()), cudaErrorInvalidResourceHandle);
  const auto elsewhere = [&] { return second.multiply(trial.product()); };
  EXPECT_EQ(std::async(std::launch::async, elsewhere).get(),
            cudaErrorInvalidResourceHandle);
  EXPECT_TRUE(trial.is_solved_by(second));
}

REGISTER_TYPED_TEST_SUITE_P(
    Multiply, TakesEveryTransposition, TakesGapsAndOffsetsAndLeavesTheGapsAlone,
    WeighsTheProductAndTheOldResult, IgnoresTheFactorsWhenNoTermCounts,
    NeedsNoMatricesForAnEmptyResult, RefusesInvalidArgumentsAndLeavesTheResultAlone,
    CarriesInfinitiesAndNansThrough, MovesAndRefusesAnotherThreadsDefaultStream);

TYPED_TEST_P(MultiplyOnGpu, TakesRandomShapesAndLayouts) {
  const int seed = testing::UnitTest::GetInstance()->random_seed();
  harness::Random random(seed);
  Multiplier multiplier;
  for (int round = 0; round < 300; ++round) {
    const size_t unit = round % 2 == 0 ? 1 : 8;
    const auto size = [&] { return size_t(std::exp2(random.real(0, 11))); };
    const auto some = [&] { return unit * random.integer(0, 3); };
    const auto turn = [&] { return random.integer(0, 3) == 0; };
    const Sizes sizes{size(), pieces(size(), unit) * unit, pieces(size(), unit) * unit};
    const Options options{{turn(), some(), some()},
                          {turn(), some(), some()},
                          {false, some(), some()},
                          1.5f,
                          turn() ? 0.5f : 0};
    ASSERT_TRUE(Trial<TypeParam>(sizes, options).is_solved_by(multiplier))
        << "Repeat with --gtest_random_seed=" << seed;
  }
}

// More tiles than a grid has rows of blocks.
TYPED_TEST_P(MultiplyOnGpu, TakesVeryLongMatrices) {
  Multiplier multiplier;
  for (Sizes sizes :
       {Sizes{8'500'001, 2, 2}, Sizes{2, 2, 8'500'001}, Sizes{17'000'001, 1, 1}}) {
    ASSERT_TRUE(Trial<TypeParam>(sizes).is_solved_by(multiplier));
  }
}

// The three matrices lie side by side in one array with very long rows.
TYPED_TEST_P(MultiplyOnGpu, ReachesPastTwoToThe31Elements) {
  using Bits = typename Format<TypeParam>::Bits;
  const size_t side = 640, ld = (size_t{1} << 31) / 600 / 8 * 8,
               bytes = side * ld * sizeof(Bits);
  size_t free = 0, total = 0;
  SUPERSTEP_CHECK(cudaMemGetInfo(&free, &total));
  if (free < bytes + (size_t{1} << 29)) GTEST_SKIP() << "needs " << bytes << " bytes";
  const auto wide = make_device_array<Bits>(side * ld);
  const auto at = [&](size_t col) {
    return reinterpret_cast<TypeParam*>(wide.get() + col);
  };
  const auto copy = [](void* to, size_t to_ld, const void* from, size_t from_ld,
                       size_t rows, size_t cols) {
    SUPERSTEP_CHECK(cudaMemcpy2D(to, to_ld * sizeof(Bits), from, from_ld * sizeof(Bits),
                                 cols * sizeof(Bits), rows, cudaMemcpyDeviceToDevice));
  };
  Multiplier multiplier;
  for (Sizes sizes : {Sizes{side, side, side}, Sizes{side, side, 9},
                      Sizes{side, side, 1}, Sizes{1, side, side}}) {
    const Trial<TypeParam> trial(sizes);
    const Product<TypeParam> p = trial.product();
    copy(at(0), ld, p.a.data, p.k, p.m, p.k);
    copy(at(side), ld, p.b.data, p.n, p.k, p.n);
    SUPERSTEP_CHECK(multiplier.multiply(Product<TypeParam>{
        p.m, p.k, p.n, {at(0), ld}, {at(side), ld}, at(2 * side), ld}));
    copy(p.c, p.n, at(2 * side), ld, p.m, p.n);
    ASSERT_TRUE(trial.is_right());
  }
}

TYPED_TEST_P(MultiplyOnGpu, RepeatsItsBitsOnConcurrentStreams) {
  const auto work = [](Sizes sizes, int rounds) {
    const Stream stream = make_stream();
    Multiplier multiplier(stream.get());
    Trial<TypeParam> trial(sizes);
    std::vector<std::vector<float>> results(rounds);
    for (auto& result : results) {
      trial.restore();
      for (int i = 0; i < 5; ++i) SUPERSTEP_CHECK(multiplier.multiply(trial.product()));
      result = trial.result();
    }
    return results;
  };
  const std::vector<Sizes> all = {
      {40, 200'000, 56}, {1, 30'001, 300}, {200, 3000, 136}, kPacked};
  std::vector<std::future<std::vector<std::vector<float>>>> running;
  running.reserve(all.size());
  for (Sizes sizes : all)
    running.push_back(std::async(std::launch::async, work, sizes, 10));
  for (auto& task : running) task.wait();
  for (size_t i = 0; i < all.size(); ++i) {
    const std::vector<float> alone = work(all[i], 1)[0];
    for (const auto& result : running[i].get()) ASSERT_TRUE(result == alone) << i;
  }
}

// Launches overlap, yet each must wait for its input. Every call shifts the columns of
// the last one's result by one place.
TYPED_TEST_P(MultiplyOnGpu, SeesWhatThePreviousCallWrote) {
  const Stream stream = make_stream();
  Multiplier multiplier(stream.get());
  for (Sizes sizes : {Sizes{1, 2048, 2048}, Sizes{24, 2048, 2048},
                      Sizes{2001, 515, 515}, Sizes{4096, 512, 512}}) {
    const size_t n = sizes.n, rounds = 20;
    const auto value = [n](size_t row, size_t col) {
      return float((row + col % n) % 101);
    };
    Matrix<TypeParam> x(sizes.m, n, {}, value), y(sizes.m, n, {}, constant(kNan));
    const Matrix<TypeParam> shift(
        n, n, {}, [n](size_t row, size_t col) { return row == (col + 1) % n; });
    TypeParam *from = x.data(), *to = y.data();
    for (size_t round = 0; round < rounds; ++round, std::swap(from, to)) {
      SUPERSTEP_CHECK(multiplier.multiply(
          Product<TypeParam>{sizes.m, n, n, {from, n}, shift.factor(), to, n}));
    }
    const std::vector<float> result = x.download();
    for (size_t i = 0; i < result.size(); ++i) {
      ASSERT_EQ(result[i], value(i / n, i % n + rounds))
          << sizes.m << " rows, element " << i;
    }
  }
}

TYPED_TEST_P(MultiplyOnGpu, HoldsNoMoreThanThePaddedFactorsAnd16MiB) {
  Multiplier multiplier;
  const size_t fixed = multiplier.workspace_bytes();
  EXPECT_GT(fixed, 0u);
  EXPECT_LE(fixed, size_t{16} << 20);
  for (Sizes sizes : {kPacked, kLargerPacked}) {
    ASSERT_TRUE(Trial<TypeParam>(sizes, {.a = {true}}).is_solved_by(multiplier));
    const auto padded = [](size_t size) { return pieces(size, 128) * 128; };
    const size_t elements = (padded(sizes.m) + padded(sizes.n)) * padded(sizes.k);
    EXPECT_LE(multiplier.workspace_bytes(),
              (size_t{16} << 20) + elements * sizeof(typename Format<TypeParam>::Bits));
  }
}

TYPED_TEST_P(MultiplyOnGpu, ReplaysInAGraphEvenAfterTheWorkspaceHasGrown) {
#ifndef SUPERSTEP_EXECUTOR  // It has no graphs.
  const Stream stream = make_stream();
  Multiplier multiplier(stream.get());
  Trial<TypeParam> deep({16, 30'000, 24}), large(kPacked);
  const auto enqueue = [&] {
    EXPECT_EQ(Multiplier(stream.get()).status(), cudaErrorStreamCaptureUnsupported);
    SUPERSTEP_TRY(multiplier.multiply(deep.product()));
    return multiplier.multiply(large.product());
  };
  Graph graph;
  const size_t at_first = multiplier.workspace_bytes();
  const cudaError_t unprepared = capture(stream.get(), &graph, enqueue);
  ASSERT_TRUE(large.is_solved_by(multiplier));
  const size_t prepared = multiplier.workspace_bytes();
  EXPECT_EQ(unprepared,
            prepared > at_first ? cudaErrorStreamCaptureUnsupported : cudaSuccess);

  SUPERSTEP_CHECK(capture(stream.get(), &graph, enqueue));
  Multiplier fresh;
  Trial<TypeParam> larger(kLargerPacked);
  ASSERT_TRUE(larger.is_solved_by(multiplier));
  ASSERT_TRUE(larger.is_solved_by(fresh));
  // What the graph points at is still held.
  EXPECT_EQ(multiplier.workspace_bytes(),
            fresh.workspace_bytes() + prepared - at_first);
  for (int replay = 0; replay < 3; ++replay) {
    deep.restore();
    large.restore();
    SUPERSTEP_CHECK(cudaGraphLaunch(graph.get(), stream.get()));
    EXPECT_TRUE(deep.is_right());
    EXPECT_TRUE(large.is_right());
  }
#endif
}

REGISTER_TYPED_TEST_SUITE_P(MultiplyOnGpu, TakesRandomShapesAndLayouts,
                            TakesVeryLongMatrices, ReachesPastTwoToThe31Elements,
                            RepeatsItsBitsOnConcurrentStreams,
                            SeesWhatThePreviousCallWrote,
                            HoldsNoMoreThanThePaddedFactorsAnd16MiB,
                            ReplaysInAGraphEvenAfterTheWorkspaceHasGrown);

}  // namespace superstep::matmul
