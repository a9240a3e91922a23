# The CPU executor: the compiler driver `simtcc`, and the runtime that programs link.
# It builds on its own, for `./course run`, or as part of the `cpu` preset.
cmake_minimum_required(VERSION 4.4)
project(simt LANGUAGES CXX)

find_program(SUPERSTEP_CLANG NAMES clang++ REQUIRED
             DOC "clang 14 or later, which instruments programs for the executor")
find_package(Boost CONFIG REQUIRED COMPONENTS context)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

include(../cmake/Toolchain.cmake)
# Every access of a kernel passes through the runtime, so it is optimised in any build.
# It has no line information, so that a report skips its frames.
add_compile_options(-O2 -g0 -fPIE)

include(../cmake/Precompiled.cmake)
superstep_add_precompiled(simt_headers <filesystem> <mutex> <ranges> <set> <unordered_set>)

# Headers that programs often include, and that add nothing to cuda_runtime.h here.
set(alias_headers "${CMAKE_CURRENT_BINARY_DIR}/aliases")
foreach(name cuda cuda_profiler_api cuda_runtime_api device_atomic_functions
             device_functions device_launch_parameters driver_types math_constants
             math_functions vector_functions vector_types)
  file(CONFIGURE OUTPUT "${alias_headers}/${name}.h"
       CONTENT "#include <cuda_runtime.h>\n")
endforeach()

file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.cpp common/*.cpp)
add_library(simt_runtime STATIC ${runtime_sources})
target_include_directories(simt_runtime PRIVATE . PUBLIC include "${alias_headers}")
target_compile_features(simt_runtime INTERFACE cxx_std_17)
target_link_libraries(simt_runtime
  PRIVATE Boost::context nlohmann_json::nlohmann_json Threads::Threads)
superstep_use_precompiled(simt_runtime simt_headers)
# A signed atomicAdd wraps round, as it does on a GPU.
set_source_files_properties(runtime/intrinsics.cpp PROPERTIES
  COMPILE_OPTIONS -fwrapv SKIP_PRECOMPILE_HEADERS ON)

file(READ compiler/toolchain.hpp.in toolchain)
string(CONFIGURE "${toolchain}" toolchain @ONLY)
file(GENERATE OUTPUT generated/toolchain.hpp CONTENT "${toolchain}")
set_property(DIRECTORY APPEND PROPERTY
             CMAKE_CONFIGURE_DEPENDS compiler/toolchain.hpp.in)

file(GLOB compiler_sources CONFIGURE_DEPENDS compiler/*.cpp common/*.cpp)
add_executable(simtcc ${compiler_sources})
target_include_directories(simtcc PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}/generated")

if(PROJECT_IS_TOP_LEVEL) # For SUPERSTEP_BUILT_EXECUTOR.
  export(TARGETS simtcc simt_runtime FILE simt-targets.cmake)
endif()
