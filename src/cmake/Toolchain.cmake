# The compiler and the standard for C++. CUDA sources have their own, in Gpu.cmake.

include_guard()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "GCC 16 or later is needed, but ${CMAKE_CXX_COMPILER} is "
          "${CMAKE_CXX_COMPILER_VERSION}. Name a newer one in CXX, or use environment.yml; "
          "then delete ${CMAKE_BINARY_DIR}, which remembers the old one.")
endif()

# The folder of the compiler's libstdc++. It must come first in any rpath that we write:
# the next folder may be the system's, which holds an older one.
block(PROPAGATE SUPERSTEP_LIBSTDCXX)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libstdc++.so.6
                  OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(EXISTS "${library}")
    file(REAL_PATH "${library}" library)
    cmake_path(GET library PARENT_PATH SUPERSTEP_LIBSTDCXX)
  else()
    set(SUPERSTEP_LIBSTDCXX /usr/lib) # An empty entry would mean the working folder.
  endif()
endblock()

# A GCC unpacked beside the system's links its own libstdc++, but programs load the system's.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING
   AND NOT SUPERSTEP_LOADER_STATUS EQUAL 0)
  block()
    # std::chrono::gps_clock::now is new in GCC 16's library. <chrono> is slow to compile.
    try_run(SUPERSTEP_LOADER_STATUS linked SOURCE_FROM_CONTENT loader.cpp
            [[long now() asm("_ZNSt6chrono9gps_clock3nowEv"); int main() { now(); }]]
            RUN_OUTPUT_VARIABLE complaint)
    if(linked AND NOT SUPERSTEP_LOADER_STATUS EQUAL 0)
      message(FATAL_ERROR "Programs from ${CMAKE_CXX_COMPILER} do not start:\n ${complaint}"
              "Put ${SUPERSTEP_LIBSTDCXX} first in LD_LIBRARY_PATH, or use environment.yml.")
    endif()
  endblock()
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # There are none, and the scan reads every source twice.
