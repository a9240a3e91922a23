# Compiles kernels with nvcc. Executor.cmake defines the same two names for the CPU:
# the target superstep::cudart and the function superstep_add_cuda_sources.

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND nvidia-smi -L OUTPUT_VARIABLE gpus ERROR_QUIET)
  if(gpus MATCHES "^GPU")
    set(architectures native)
  else()
    # The oldest architecture, and the one that takes the other side of every #if.
    set(architectures 75 90)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "CUDA architectures")
endif()

include(HostCompiler)
enable_language(CUDA)
# Otherwise another toolkit's libraries in a system folder come before this one's.
find_library(CUDA_CUDART cudart HINTS ${CMAKE_CUDA_HOST_IMPLICIT_LINK_DIRECTORIES})
find_package(CUDAToolkit 12 REQUIRED)
# Only the toolkit's folders: the host compiler's hold a libstdc++ too old for our C++.
set(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES ${CMAKE_CUDA_HOST_IMPLICIT_LINK_DIRECTORIES})
set(CMAKE_CUDA_STANDARD 17) # What a bare `nvcc file.cu` takes.
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-lineinfo>")

add_library(superstep_cudart INTERFACE)
add_library(superstep::cudart ALIAS superstep_cudart)
target_link_libraries(superstep_cudart INTERFACE CUDA::cudart_static)

include(CheckOnly)
if(SUPERSTEP_MATRIX)
  include(Matrix)
endif()

function(superstep_add_cuda_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  foreach(source IN LISTS ARGN)
    superstep_add_second_architecture("${source}" 0)
  endforeach()
endfunction()
