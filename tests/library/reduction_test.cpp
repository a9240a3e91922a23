/// @file
/// What `Reducer` computes, for every element type.
#include <algorithm>
#include <cmath>
#include <limits>
#include <superstep/reduce.hpp>

#include "device_test.hpp"
#include "harness/random.hpp"
#include "library/on_device.hpp"

namespace superstep {
namespace {

template <class T>
class Reduce : public DeviceTest {};
using Types = testing::Types<float, double, int32_t, uint32_t>;
TYPED_TEST_SUITE(Reduce, Types);

template <class T>
class ReduceFloats : public DeviceTest {};
using Floats = testing::Types<float, double>;
TYPED_TEST_SUITE(ReduceFloats, Floats);

using Reduction = DeviceTest;

// Small whole numbers keep every type exact, so any lost or repeated element shows.
TYPED_TEST(Reduce, IsExactAtEveryAlignment) {
  using T = TypeParam;
  using Sum = SumOf<T>;
  Reducer reducer;
  harness::Random random(1);
  for (size_t n : {1, 2, 6, 8200}) {
    std::vector<T> a(n), b(n);
    Sum sum = 0, cubes = 0, dot = 0;
    for (size_t i = 0; i < n; ++i) {
      a[i] = random.integer(1, 9) * (std::is_signed_v<T> && i % 3 == 0 ? -1 : 1);
      b[i] = random.integer(1, 9);
      sum += a[i], cubes += a[i] * a[i] * a[i], dot += a[i] * b[i];
    }
    for (size_t offset = 0; offset < 4; ++offset) {
      SCOPED_TRACE(testing::Message() << "length " << n << ", offset " << offset);
      const auto x = on_device(a, offset);
      EXPECT_EQ(RESULT(Sum, reducer.sum(x.data(), n, out)), sum);
      EXPECT_EQ(RESULT(Sum, reducer.sum_of_cubes(x.data(), n, out)), cubes);
      for (size_t other : {offset, offset + 1}) {
        const auto y = on_device(b, other);
        EXPECT_EQ(RESULT(Sum, reducer.dot(x.data(), y.data(), n, out)), dot);
      }
    }
  }
}

TYPED_TEST(Reduce, FindsAnExtremeAnywhere) {
  using T = TypeParam;
  Reducer reducer;
  const size_t n = 8202;
  for (size_t at : {0, 2, 3, 4099, 8194, 8195, 8199, 8200}) {
    std::vector<T> values(n, 5);
    values[at] = 3, values[at + 1] = 8;
    const auto x = on_device(values, 1);
    EXPECT_EQ(RESULT(T, reducer.min(x.data(), n, out)), T{3}) << at;
    EXPECT_EQ(RESULT(T, reducer.max(x.data(), n, out)), T{8}) << at;
  }
}

TYPED_TEST(Reduce, NothingGivesTheIdentity) {
  using T = TypeParam;
  using Limits = std::numeric_limits<T>;
  Reducer reducer;
  const T* none = nullptr;
  EXPECT_EQ(RESULT(SumOf<T>, reducer.sum(none, 0, out)), SumOf<T>{0});
  EXPECT_EQ(RESULT(SumOf<T>, reducer.sum_of_cubes(none, 0, out)), SumOf<T>{0});
  EXPECT_EQ(RESULT(SumOf<T>, reducer.dot(none, none, 0, out)), SumOf<T>{0});
  EXPECT_EQ(RESULT(T, reducer.min(none, 0, out)),
            Limits::has_infinity ? Limits::infinity() : Limits::max());
  EXPECT_EQ(RESULT(T, reducer.max(none, 0, out)),
            Limits::has_infinity ? -Limits::infinity() : Limits::min());
}

TYPED_TEST(ReduceFloats, NeverHidesANan) {
  using T = TypeParam;
  Reducer reducer;
  const size_t n = 9001;
  for (size_t at : {0, 1, 4500, 9000}) {
    std::vector<T> values(n, 1);
    values[at] = NAN;
    const auto x = on_device(values);
    // Poison is a NaN too, so start from an ordinary number.
    const auto out = on_device(std::vector<T>(3, 0));
    ASSERT_EQ(reducer.sum(x.data(), n, out.data()), cudaSuccess);
    ASSERT_EQ(reducer.min(x.data(), n, out.data() + 1), cudaSuccess);
    ASSERT_EQ(reducer.max(x.data(), n, out.data() + 2), cudaSuccess);
    for (T result : out.download()) EXPECT_TRUE(std::isnan(result)) << at;
  }
}

TEST_F(Reduction, WidensIntegersBeforeAnyArithmetic) {
  Reducer reducer;
  const auto low = on_device(std::vector<int32_t>(1000, INT32_MIN));
  const auto high = on_device(std::vector<uint32_t>(1000, UINT32_MAX));
  const auto big = on_device(std::vector<int32_t>{2'000'000, -3});
  EXPECT_EQ(RESULT(int64_t, reducer.sum(low.data(), 1000, out)), -2'147'483'648'000);
  EXPECT_EQ(RESULT(uint64_t, reducer.sum(high.data(), 1000, out)), 4'294'967'295'000u);
  EXPECT_EQ(RESULT(int64_t, reducer.dot(low.data(), low.data(), 1, out)), 1LL << 62);
  EXPECT_EQ(RESULT(int64_t, reducer.sum_of_cubes(big.data(), 2, out)),
            8'000'000'000'000'000'000 - 27);
}

TEST_F(Reduction, WrapsIntegersModulo2To64) {
  Reducer reducer;
  // The first two cubes overflow and cancel, which leaves an exact total.
  const auto x = on_device(std::vector<int32_t>{INT32_MAX, -INT32_MAX, 2, 1 << 22});
  EXPECT_EQ(RESULT(int64_t, reducer.sum_of_cubes(x.data(), 3, out)), 8);
  EXPECT_EQ(RESULT(int64_t, reducer.sum_of_cubes(x.data(), 4, out)), 8);
}

TEST_F(Reduction, RefusesBadArgumentsAndStaysUsable) {
  Reducer reducer;
  const auto x = on_device(std::vector<float>{1, 2});
  const auto y = on_device(std::vector<float>{7, 7});
  float* none = nullptr;
  float* odd = reinterpret_cast<float*>(reinterpret_cast<char*>(x.data()) + 2);
  EXPECT_EQ(reducer.sum(none, 1, y.data()), cudaErrorInvalidValue);
  EXPECT_EQ(reducer.sum(x.data(), 1, none), cudaErrorInvalidValue);
  EXPECT_EQ(reducer.sum(odd, 1, y.data()), cudaErrorInvalidValue);
  EXPECT_EQ(reducer.sum(x.data(), 1, odd), cudaErrorInvalidValue);
  EXPECT_EQ(reducer.sum(x.data(), -1, y.data()), cudaErrorInvalidValue);
  EXPECT_EQ(reducer.dot(x.data(), none, 1, y.data()), cudaErrorInvalidValue);
  EXPECT_EQ(y.download()[0], 7);
  EXPECT_EQ(RESULT(float, reducer.sum(x.data(), 2, out)), 3);
}

TEST_F(Reduction, MovesWithItsWorkspace) {
  const auto x = on_device(std::vector<float>{1, 2});
  Reducer first;
  Reducer second = std::move(first);
  EXPECT_EQ(RESULT(float, second.sum(x.data(), 2, out)), 3);
  // NOLINTNEXTLINE(bugprone-use-after-move): that is the test.
  EXPECT_EQ(first.sum(x.data(), 2, x.data()), cudaErrorInvalidResourceHandle);
}

TEST_F(Reduction, TheManualsExampleRuns) {
  const auto first = on_device(std::vector<float>{1, 3, -5});
  const auto second = on_device(std::vector<float>{4, -2, -1});
  const auto result = on_device(std::vector<float>{0});
  const Stream owner = make_stream();
  cudaStream_t stream = owner.get();
  const float *d_a = first.data(), *d_b = second.data();
  float* d_out = result.data();
  // [begin usage]
  superstep::Reducer reducer(stream);  // Once for each stream.
  cudaError_t status = reducer.dot(d_a, d_b, 3, d_out);
  if (status == cudaSuccess) status = cudaStreamSynchronize(stream);
  // [end usage]
  ASSERT_EQ(status, cudaSuccess);
  EXPECT_EQ(result.download()[0], 3);
}

}  // namespace
}  // namespace superstep
