# Builds CUDA sources for the CPU executor. Needs no CUDA Toolkit.

set(SUPERSTEP_BUILT_EXECUTOR "" CACHE PATH
    "A folder in which src/simt was built alone; empty builds it here")
if(SUPERSTEP_BUILT_EXECUTOR)
  find_package(Boost CONFIG REQUIRED COMPONENTS context)
  find_package(nlohmann_json REQUIRED)
  find_package(Threads REQUIRED)
  include("${SUPERSTEP_BUILT_EXECUTOR}/simt-targets.cmake")
else()
  add_subdirectory("${PROJECT_SOURCE_DIR}/src/simt" simt)
endif()
add_library(superstep::cudart ALIAS simt_runtime)

# Compiles .cu files through the executor into an existing library or program.
function(superstep_add_cuda_sources target)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source STEM name)
    string(SHA256 unique "${source}")
    string(SUBSTRING ${unique} 0 8 unique)
    set(object "${CMAKE_CURRENT_BINARY_DIR}/simt_objects/${target}/${name}.${unique}.o")
    set(folders "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
    # A package without macros may still add an empty entry, which would give a bare -D.
    set(macros "$<FILTER:$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>,INCLUDE,.>")
    add_custom_command(
      OUTPUT "${object}"
      COMMAND simtcc -c "${source}" -o "${object}" -M "${object}.d"
              -I "${PROJECT_SOURCE_DIR}/src" -I "${PROJECT_SOURCE_DIR}/src/include"
              "$<$<BOOL:${folders}>:-I$<JOIN:${folders},;-I>>"
              "$<$<BOOL:${macros}>:-D$<JOIN:${macros},;-D>>"
      DEPENDS simtcc "${source}"
      DEPFILE "${object}.d"
      COMMENT "Building ${name}.cu of ${target} for the CPU executor"
      COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE "${object}")
  endforeach()
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()
