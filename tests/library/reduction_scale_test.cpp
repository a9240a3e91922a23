/// @file
/// `Reducer` on inputs too long for `float` counting and for 32-bit indices.
#include <algorithm>
#include <superstep/reduce.hpp>

#include "device_test.hpp"
#include "library/on_device.hpp"

namespace superstep {
namespace {

class ReduceAtScale : public GpuTest {
 protected:
  /// `n` copies of `value`, or null if they do not fit on this GPU.
  template <class T>
  static DeviceArray<T> filled(size_t n, T value) {
    size_t free = 0, total = 0;
    SUPERSTEP_CHECK(cudaMemGetInfo(&free, &total));
    if (free < n * sizeof(T) + (size_t{1} << 28)) return nullptr;
    auto array = make_device_array<T>(n);
    set(array.get(), value);
    for (size_t done = 1; done < n; done *= 2) {
      const size_t bytes = std::min(done, n - done) * sizeof(T);
      SUPERSTEP_CHECK(
          cudaMemcpy(array.get() + done, array.get(), bytes, cudaMemcpyDefault));
    }
    return array;
  }

  template <class T>
  static void set(T* element, T value) {
    SUPERSTEP_CHECK(cudaMemcpy(element, &value, sizeof value, cudaMemcpyDefault));
  }
};

TEST_F(ReduceAtScale, ABillionOnesSumToABillion) {
  const size_t n = 1'000'000'000;
  const auto x = filled(n, 1.0f);
  if (!x) GTEST_SKIP() << "needs 4 GB of free device memory";
  Reducer reducer;
  EXPECT_EQ(RESULT(float, reducer.sum(x.get(), n, out)), 1e9f);
  EXPECT_EQ(RESULT(float, reducer.dot(x.get(), x.get() + 1, n - 1, out)), 1e9f);
}

// Equal terms are the hard case: every rounding errs in the same direction.
TEST_F(ReduceAtScale, TheFloatErrorDoesNotGrowWithLength) {
  const size_t most = 300'000'001;
  const auto x = filled(most, 0.1f);
  if (!x) GTEST_SKIP() << "needs 2 GB of free device memory";
  Reducer reducer;
  for (size_t n : {size_t{1001}, size_t{70'000'003}, most}) {
    const double exact = double{0.1f} * n;
    EXPECT_NEAR(RESULT(float, reducer.sum(x.get(), n, out)), exact, exact * 0x1p-21);
  }
}

TEST_F(ReduceAtScale, IndexesPast2To31And2To32) {
  for (int power : {31, 32}) {
    const int64_t n = (int64_t{1} << power) + 12'346;
    const auto x = filled(n + 1, 2);
    if (!x)
      GTEST_SKIP() << "needs " << (4 << (power - 30)) << " GiB of free device memory";
    const int* in = x.get() + 1;
    set(x.get() + n - 5000, -7);
    set(x.get() + n, 9);
    Reducer reducer;
    EXPECT_EQ(RESULT(int64_t, reducer.sum(in, n, out)), 2 * (n - 2) - 7 + 9);
    EXPECT_EQ(RESULT(int64_t, reducer.sum_of_cubes(in, n, out)),
              8 * (n - 2) - 343 + 729);
    EXPECT_EQ(RESULT(int64_t, reducer.dot(in, in, n, out)), 4 * (n - 2) + 49 + 81);
    EXPECT_EQ(RESULT(int, reducer.min(in, n, out)), -7);
    EXPECT_EQ(RESULT(int, reducer.max(in, n, out)), 9);
  }
}

}  // namespace
}  // namespace superstep
