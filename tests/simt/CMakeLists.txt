# Shows that the ladder suite catches a rung that has lost a barrier, a fence or a
# bounds test. The executor's other tests are the pytest files in this folder.

set(chapter "${PROJECT_SOURCE_DIR}/chapters/09-reduction")
if(NOT EXISTS "${chapter}"
   OR (SUPERSTEP_CHAPTERS AND NOT "09-reduction" IN_LIST SUPERSTEP_CHAPTERS))
  return()
endif()

# Builds the suite with a copy of RUNG from which the text WITHOUT is cut. With HEADER,
# the cut is made in a copy of that header under src/. The run must give REPORT.
function(add_mutant name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "RUNG;HEADER;WITHOUT;REPORT" "")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  set(rung "${folder}/${arg_RUNG}.cu")
  set(original "${chapter}/rungs/${arg_RUNG}.cu")
  set(copy "${rung}")
  if(arg_HEADER)
    configure_file("${original}" "${rung}" COPYONLY)
    set(original "${PROJECT_SOURCE_DIR}/src/${arg_HEADER}")
    set(copy "${folder}/${arg_HEADER}")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${original}")
  file(READ "${original}" text)
  string(REPLACE "${arg_WITHOUT}" "" mutant "${text}")
  if(mutant STREQUAL text)
    message(WARNING "mutant.${name} will fail: ${original} has no '${arg_WITHOUT}'")
  endif()
  file(CONFIGURE OUTPUT "${copy}" CONTENT "@mutant@" @ONLY)

  # The copy defines the rung's launcher, so the linker leaves the library's own out.
  add_executable(mutant_${name})
  superstep_add_cuda_sources(mutant_${name} "${rung}")
  target_include_directories(mutant_${name} PRIVATE "${chapter}/rungs")
  target_link_libraries(mutant_${name}
    PRIVATE superstep_ladder_suite reduction_workload)
  string(REGEX REPLACE "^[0-9]+_" "" launcher ${arg_RUNG})
  add_test(NAME mutant.${name} COMMAND mutant_${name} --gtest_filter=*.${launcher})
  set_tests_properties(mutant.${name}
    PROPERTIES PASS_REGULAR_EXPRESSION "${arg_REPORT}")
endfunction()

add_mutant(tree_barrier RUNG 65_sequential_tree WITHOUT "__syncthreads()"
           REPORT "65_sequential_tree.cu:[0-9]+: race: ")
add_mutant(block_reduce_barrier RUNG 80_vector_loads HEADER support/block_reduce.cuh
           WITHOUT "__syncthreads()" REPORT "block_reduce.cuh:[0-9]+: race: ")
add_mutant(ticket_fence RUNG 90_one_launch WITHOUT "__threadfence()"
           REPORT "90_one_launch.cu:[0-9]+: race: ")
add_mutant(tail_bound RUNG 80_vector_loads WITHOUT "if (split.tail + first < p.n)"
           REPORT "80_vector_loads.cu:[0-9]+: out of bounds: ")
