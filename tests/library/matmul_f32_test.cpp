/// @file
/// `Multiplier` on `float`, and each of the kernels for CUDA cores.
#include <set>

#include "../../chapters/11-matmul/matmul-f32/ladder.hpp"
#include "library/matmul_suite.hpp"
#include "library/on_device.hpp"

namespace superstep::matmul {

INSTANTIATE_TYPED_TEST_SUITE_P(F32, Multiply, float);
INSTANTIATE_TYPED_TEST_SUITE_P(F32, MultiplyOnGpu, float);

namespace {

using CudaCores = DeviceTest;
using matmul_f32::tile_kernels;

/// The parameter is the number of steps along k.
class CudaCoreTiles : public DeviceTest, public testing::WithParamInterface<size_t> {};
INSTANTIATE_TEST_SUITE_P(Short, CudaCoreTiles, testing::Values(kSteps));
#ifndef SUPERSTEP_EXECUTOR
INSTANTIATE_TEST_SUITE_P(Long, CudaCoreTiles, testing::Values(kManySteps));
#endif

TEST_P(CudaCoreTiles, EveryKernelTakesPacks) {
  test_each(tile_kernels(true), 4, {.a = {.gap = 4}, .alpha = 2}, GetParam());
}

TEST_P(CudaCoreTiles, EveryKernelTakesOddSizes) {
  test_each(tile_kernels(false), 3, {.c = {.gap = 2}, .beta = 3}, GetParam());
}

TEST_P(CudaCoreTiles, EveryKernelTakesTransposes) {
  test_each(tile_kernels(false), 1, {.a = {true, 1, 1}, .b = {true, 2, 3}}, GetParam());
}

// Few terms in each of many parts, which is as much as the executor has time for.
TEST_F(CudaCores, AddsManyPartsInGroups) {
  Scratch scratch;
  SUPERSTEP_CHECK(scratch.set_up(nullptr));
  const Kernel<float>& kernel = tile_kernels(true).front();
  const size_t parts = 10, m = 100, n = 68;
  ASSERT_LT(group_size(parts, kernel.tiling.elements(m, n)), parts);
  Trial<float> trial({m, parts * kernel.tiling.step, n}, {.beta = 1});
  for (int call = 0; call < 2; ++call) {  // The first must leave the counters at 0.
    trial.restore();
    SUPERSTEP_CHECK(
        kernel.launch(trial.product(), parts, scratch.workspace(), nullptr, nullptr));
    ASSERT_TRUE(trial.is_right());
  }
}

TEST_F(CudaCores, SharesLongSumsWithAVectorAmongBlocks) {
  Multiplier multiplier;
  for (Sizes sizes :
       {Sizes{1, 20'000, 1}, Sizes{3, 5001, 1}, Sizes{1, 3000, 8}, Sizes{1, 700, 37}}) {
    ASSERT_TRUE(Trial<float>(sizes).is_solved_by(multiplier));
  }
}

TEST_F(CudaCores, RunsOnlyIfTheWordIsSet) {
  Scratch scratch;
  SUPERSTEP_CHECK(scratch.set_up(nullptr));
  std::vector<Sizes> all = assorted_sizes();
  // More tiles than one wave of blocks.
  all.push_back(harness::kOnExecutor ? Sizes{4000, 3, 5} : Sizes{4000, 70, 3000});
  for (Sizes sizes : all) {
    const Trial<float> trial(sizes, {.beta = 1});
    const std::vector<float> before = trial.result();
    const auto words = on_device(std::vector{0, 2});
    const auto run = [&](const int* word) {
      SUPERSTEP_CHECK(matmul_f32::on_cuda_cores(trial.product(), scratch.workspace(),
                                                word, nullptr));
    };
    run(words.data());
    ASSERT_TRUE(trial.result() == before);
    run(words.data() + 1);
    ASSERT_TRUE(trial.is_right());
  }
}

TEST_F(CudaCores, MeetTheClassicalBoundOnHardInputs) {
  const Generator spread = [](size_t row, size_t col) {
    return std::ldexp(uniform(3)(row, col), int(uniform(4, -50, 50)(row, col)));
  };
  Multiplier multiplier(nullptr, Cores::kCuda);
  for (Sizes sizes : assorted_sizes()) {
    for (const Generator& input : {uniform(5, 0, 1), spread}) {
      const Trial<float> trial(sizes, {}, input, input);
      SUPERSTEP_CHECK(multiplier.multiply(trial.product()));
      ASSERT_TRUE(trial.is_within(classical_bound(sizes.k)));
    }
  }
}

// Every bit of a factor counts, down to the subnormal numbers.
TEST_F(CudaCores, CopyExactlyThroughTheIdentity) {
  const size_t side = harness::kOnExecutor ? 40 : 1024;
  const Generator a = [](size_t row, size_t col) {
    return std::ldexp(uniform(1)(row, col), -int(col % 140));
  };
  const Trial<float> trial({side, side, side}, {}, a, std::equal_to{});
  SUPERSTEP_CHECK(Multiplier(nullptr, Cores::kCuda).multiply(trial.product()));
  EXPECT_TRUE(trial.is_within(0));
}

TEST(Cuts, FitTheWorkspaceAndUseEveryKernel) {
  harness::Random random(1);
  for (bool in_packs : {true, false}) {
    std::set<const Kernel<float>*> used;
    for (int round = 0; round < 20'000; ++round) {
      const auto size = [&] { return size_t(std::exp2(random.real(1, 20))); };
      const Product<float> p{size(), size(), size(), {}, {}, nullptr, 0};
      const Plan<float> plan =
          choose(tile_kernels(in_packs), p, random.integer(1, 2000));
      used.insert(plan.kernel);
      if (plan.parts == 1) continue;
      ASSERT_LE(plan.parts * p.m * p.n * sizeof(float), kPartialBytes);
      ASSERT_LE(plan.parts * plan.kernel->tiling.tiles(p.m, p.n), kCounters);
    }
    EXPECT_EQ(used.size(), tile_kernels(in_packs).size());
  }
}

}  // namespace
}  // namespace superstep::matmul
