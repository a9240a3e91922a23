/// @file
/// `Multiplier` on BF16, and each of its portable kernels.
#include <cuda_runtime.h>
#ifdef SUPERSTEP_EXECUTOR
struct __nv_bfloat16 {};  // GoogleTest needs a complete type, to name it.
#else
#include <cuda_bf16.h>
#endif

#include "../../chapters/11-matmul/matmul-bf16/ladder.hpp"
#include "library/matmul_suite.hpp"

namespace superstep::matmul {

using matmul_bf16::Bf16;

INSTANTIATE_TYPED_TEST_SUITE_P(BF16, Multiply, Bf16);
INSTANTIATE_TYPED_TEST_SUITE_P(BF16, MultiplyOnGpu, Bf16);

namespace {

#ifdef SUPERSTEP_EXECUTOR

TEST(Bf16, IsNotSupportedByTheExecutor) {
  EXPECT_EQ(Multiplier().multiply(Trial<Bf16>({2, 3, 4}).product()),
            cudaErrorNotSupported);
}

#else

using Bf16Kernels = GpuTest;

/// The parameter is the number of steps along k.
class Bf16Tiles : public GpuTest, public testing::WithParamInterface<size_t> {};
INSTANTIATE_TEST_SUITE_P(Short, Bf16Tiles, testing::Values(kSteps));
INSTANTIATE_TEST_SUITE_P(Long, Bf16Tiles, testing::Values(kManySteps));

TEST_P(Bf16Tiles, EveryOneForCudaCoresTakesAnything) {
  test_each(matmul_bf16::tile_kernels(), 3, {.c = {.gap = 2}, .beta = 3}, GetParam());
  test_each(matmul_bf16::tile_kernels(), 1, {.a = {true, 1, 1}, .b = {true, 2, 3}},
            GetParam());
}

TEST_P(Bf16Tiles, EveryOneForTensorCoresTakesAlignedRowsOfAnyLength) {
  if (const auto reason = harness::unmet_need("sm_80")) GTEST_SKIP() << *reason;
  test_each(matmul_bf16::mma_kernels(), 8, {.alpha = 2}, GetParam());
  test_each(matmul_bf16::mma_kernels(), 3,
            {.a = {.gap = 5}, .b = {.gap = 5}, .c = {.offset = 1}, .beta = 3},
            GetParam());
}

// Rows that start on 16 bytes, on 4 and on 2 are each loaded in their own way.
TEST_P(Bf16Tiles, EveryOneForUnalignedRowsTakesAnyOfThem) {
  if (const auto reason = harness::unmet_need("sm_80")) GTEST_SKIP() << *reason;
  const auto& kernels = matmul_bf16::unaligned_mma_kernels();
  test_each(kernels, 8, {.b = {.offset = 1}, .alpha = 2}, GetParam());
  test_each(kernels, 3, {.a = {.gap = 3}, .b = {.gap = 7}, .beta = 3}, GetParam());
  test_each(kernels, 3, {.b = {.gap = 5}, .c = {.offset = 1}}, GetParam());
}

TEST_F(Bf16Kernels, TheOneForFewTermsTakesAnyTinyA) {
  for (Sizes sizes : {Sizes{16, 16, 2052}, {3, 7, 4}, {5, 1, 516}}) {
    for (const Options& options :
         {Options{.alpha = 2},
          Options{.a = {true, 1, 1}, .c = {.gap = 4}, .beta = 3}}) {
      const Trial<Bf16> trial(sizes, options);
      ASSERT_TRUE(matmul_bf16::has_few_terms(trial.product()));
      SUPERSTEP_CHECK(matmul_bf16::few_terms({trial.product(), {}}, nullptr));
      ASSERT_TRUE(trial.is_right());
    }
  }
  EXPECT_FALSE(matmul_bf16::has_few_terms(Trial<Bf16>({17, 4, 8}).product()));
  EXPECT_FALSE(matmul_bf16::has_few_terms(Trial<Bf16>({4, 17, 8}).product()));
  EXPECT_FALSE(matmul_bf16::has_few_terms(Trial<Bf16>({4, 4, 9}).product()));
}

// Sums of small integers are exact in `float`, so only the last rounding is left.
TEST_F(Bf16Kernels, RoundOnceAndToTheNearest) {
  const auto digits = [](uint64_t seed) -> Generator {
    return [draw = uniform(seed, 0, 9)](size_t row, size_t col) {
      return std::floor(draw(row, col));
    };
  };
  Multiplier multiplier;
  for (Sizes sizes : assorted_sizes()) {
    const Trial<Bf16> trial(sizes, {}, digits(1), digits(2));
    SUPERSTEP_CHECK(multiplier.multiply(trial.product()));
    const std::vector<float> c = trial.result();
    for (size_t i = 0; i < c.size(); ++i) {
      int exponent = 0;
      const double fraction = std::frexp(trial.exact().sums[i], &exponent);
      ASSERT_EQ(c[i], std::ldexp(std::nearbyint(256 * fraction), exponent - 8)) << i;
    }
  }
}

#endif

}  // namespace
}  // namespace superstep::matmul
