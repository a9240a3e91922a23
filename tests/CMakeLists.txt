include(Declarations)
include(GoogleTest)

# A GoogleTest program from .cpp and .cu files. CTest sees each test on its own.
function(superstep_add_test_program target)
  list(FILTER ARGN INCLUDE REGEX "\\.(cu|cpp)$")
  add_executable(${target})
  superstep_add_declared_sources(${target} ${ARGN})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${target} PRIVATE superstep_harness GTest::gtest)
  gtest_discover_tests(${target} DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES)
endfunction()

add_library(superstep_ladder_suite OBJECT ladder_suite.cpp)
target_link_libraries(superstep_ladder_suite PUBLIC superstep_harness GTest::gtest)

add_executable(run_example run_example.cpp)
target_link_libraries(run_example PRIVATE superstep_harness)

file(GLOB harness_tests CONFIGURE_DEPENDS harness/*.cpp harness/*.cu)
if(NOT SUPERSTEP_BENCHMARKS)
  list(FILTER harness_tests EXCLUDE REGEX "/measure_test\\.cpp$")
endif()
superstep_add_test_program(harness_test ${harness_tests})
target_link_libraries(harness_test PRIVATE GTest::gtest_main)
if(SUPERSTEP_BENCHMARKS)
  target_link_libraries(harness_test PRIVATE superstep_measure)
endif()

if(SUPERSTEP_EXECUTOR)
  add_subdirectory(simt)
else()
  # With the GPU hidden, a kernel's test is a skip, and one switch makes it a failure.
  foreach(outcome IN ITEMS SKIPPED FAILED)
    string(COMPARE EQUAL ${outcome} FAILED required)
    add_test(NAME NoGpu.${outcome} COMMAND harness_test --gtest_filter=Verify.RejectsNan)
    set_tests_properties(NoGpu.${outcome} PROPERTIES
      ENVIRONMENT "CUDA_VISIBLE_DEVICES=-1;SUPERSTEP_REQUIRE_GPU=${required}"
      PASS_REGULAR_EXPRESSION "no GPU: .* ${outcome} +\\] 1 test")
  endforeach()
endif()
