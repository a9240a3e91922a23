/// @file
/// The fixture of every test that runs a kernel.
#pragma once
#include <gtest/gtest.h>

#include "harness/device.hpp"

namespace superstep {

/// Skips without a GPU, or fails if `SUPERSTEP_REQUIRE_GPU` is set.
class DeviceTest : public testing::Test {
 protected:
  void SetUp() override {
    if (const auto reason = harness::why_no_device()) {
      ASSERT_FALSE(harness::gpu_is_required()) << *reason;
      GTEST_SKIP() << *reason;
    }
  }
};

/// For what the executor cannot do, or would take too long over.
class GpuTest : public DeviceTest {
 protected:
  void SetUp() override {
    if (const auto reason = harness::unmet_need("gpu")) GTEST_SKIP() << *reason;
    DeviceTest::SetUp();
  }
};

}  // namespace superstep
