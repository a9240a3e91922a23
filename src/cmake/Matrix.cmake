# The preset `matrix`: compiles the CUDA sources for each architecture in
# SUPERSTEP_MATRIX. It links nothing, and leaves out the C++, which has no architecture.

block(PROPAGATE CMAKE_CUDA_ARCHITECTURES)
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-code
                  OUTPUT_VARIABLE known COMMAND_ERROR_IS_FATAL ANY)
  set(CMAKE_CUDA_ARCHITECTURES "")
  foreach(architecture IN LISTS SUPERSTEP_MATRIX)
    if(known MATCHES "sm_${architecture}\n")
      list(APPEND CMAKE_CUDA_ARCHITECTURES ${architecture})
    else()
      message(STATUS "Leaving out sm_${architecture}, "
                     "which CUDA ${CMAKE_CUDA_COMPILER_VERSION} does not have")
    endif()
  endforeach()
  if(NOT CMAKE_CUDA_ARCHITECTURES)
    message(FATAL_ERROR "This toolkit has no architecture of the matrix")
  endif()
endblock()

# Makes the target `cuda_objects`, once all the others are there.
function(superstep_add_cuda_objects)
  set(folders "${PROJECT_SOURCE_DIR}")
  set(objects "")
  while(folders)
    list(POP_FRONT folders folder)
    get_directory_property(below DIRECTORY "${folder}" SUBDIRECTORIES)
    list(APPEND folders ${below})
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      get_target_property(sources ${target} SOURCES)
      if(sources MATCHES "\\.cu(;|$)")
        list(APPEND objects "$<FILTER:$<TARGET_OBJECTS:${target}>,INCLUDE,[.]cu[.]o$>")
      endif()
    endforeach()
  endwhile()
  add_custom_target(cuda_objects DEPENDS ${objects})
endfunction()
cmake_language(DEFER CALL superstep_add_cuda_objects)
