# Reads what a source declares about itself, in lines such as `// [needs sm_90a]`.

# Sets `out` to the text of the declaration `keyword`, or to nothing.
function(superstep_declared out source keyword)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(READ "${source}" text)
  string(REGEX MATCH "(^|\n)// \\[${keyword} ([^\r\n]*)\\]" found "${text}")
  set(${out} "${CMAKE_MATCH_2}" PARENT_SCOPE)
endfunction()

# Adds sources to `target` as their needs allow. The executor leaves out those with
# any need, and nvcc builds one that names an architecture for that architecture.
function(superstep_add_declared_sources target)
  foreach(source IN LISTS ARGN)
    superstep_declared(needs "${source}" needs)
    if(needs AND NOT needs MATCHES "^(gpu|sm_[0-9]+a?)$")
      message(FATAL_ERROR "${source}: unknown need '${needs}'; use gpu or sm_NN")
    elseif(needs AND SUPERSTEP_EXECUTOR)
      continue()
    elseif(source MATCHES "\\.cpp$")
      target_sources(${target} PRIVATE "${source}")
    elseif(needs MATCHES "sm_(.*)")
      cmake_path(GET source STEM stem)
      add_library(${target}_${stem} OBJECT "${source}")
      set_target_properties(${target}_${stem} PROPERTIES CUDA_ARCHITECTURES ${CMAKE_MATCH_1})
      target_link_libraries(${target}_${stem} PRIVATE superstep_support)
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${stem}>)
    else()
      superstep_add_cuda_sources(${target} "${source}")
    endif()
  endforeach()
endfunction()
