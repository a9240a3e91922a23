# Builds what `./course check` links an answer with: one target for each
# chapters/*/exercises/NAME/trial.cpp.

option(SUPERSTEP_EXERCISES "Build the exercises' graders" ${SUPERSTEP_TESTS})

# Writes exercises/NAME.link: the command that makes a grader of an answer's object file,
# which goes after its first word. There is one word to a line.
function(superstep_write_link_command name)
  set(words "${CMAKE_CXX_COMPILER}" $<TARGET_OBJECTS:exercise_${name}>
            $<TARGET_OBJECTS:superstep_grader>)
  if(SUPERSTEP_EXECUTOR)
    list(APPEND words $<TARGET_FILE:superstep_harness> $<TARGET_FILE:simt_runtime>
         $<TARGET_FILE:Boost::context> -Xlinker -rpath -Xlinker
         "${SUPERSTEP_LIBSTDCXX}:$<TARGET_FILE_DIR:Boost::context>")
    # It links in a third of the time, which adds up over a class.
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=gold SUPERSTEP_HAS_GOLD)
    if(SUPERSTEP_HAS_GOLD)
      list(APPEND words -fuse-ld=gold)
    endif()
  else()
    list(APPEND words $<TARGET_FILE:superstep_timer> $<TARGET_FILE:superstep_harness>
         $<TARGET_FILE:CUDA::cudart_static> -ldl -lrt)
  endif()
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/exercises/${name}.link"
       CONTENT "$<JOIN:${words};-pthread,\n>")
endfunction()

# `chapter` is the target that builds everything in the chapter's folder.
function(superstep_add_exercises chapter folder)
  file(GLOB trials CONFIGURE_DEPENDS "${folder}/exercises/*/trial.cpp")
  if(trials AND NOT TARGET superstep_harness)
    add_subdirectory("${PROJECT_SOURCE_DIR}/src/harness" src/harness)
  endif()
  if(trials AND SUPERSTEP_EXECUTOR) # The link command names it.
    find_package(Boost CONFIG REQUIRED COMPONENTS context)
  endif()
  if(trials AND NOT TARGET superstep_grader)
    add_subdirectory("${PROJECT_SOURCE_DIR}/src/grader" src/grader)
  endif()
  foreach(trial IN LISTS trials)
    cmake_path(GET trial PARENT_PATH home)
    cmake_path(GET home FILENAME name)
    add_library(exercise_${name} OBJECT "${trial}")
    target_link_libraries(exercise_${name} PUBLIC superstep_grader)
    target_compile_options(exercise_${name} PRIVATE ${SUPERSTEP_UNTIMED})
    superstep_use_precompiled(exercise_${name} superstep_trial_headers)
    superstep_write_link_command(${name})
    add_custom_target(grader_${name} DEPENDS exercise_${name} superstep_grader
                      superstep_harness $<TARGET_NAME_IF_EXISTS:superstep_timer>
                      $<TARGET_NAME_IF_EXISTS:simtcc>)
    add_dependencies(${chapter} grader_${name})

    # On the executor, the front end's tests grade solutions, starters and wrong answers.
    if(SUPERSTEP_TESTS AND NOT SUPERSTEP_EXECUTOR)
      add_executable(solution_${name})
      superstep_add_declared_sources(solution_${name} "${home}/solution.cu")
      target_link_libraries(solution_${name} PRIVATE exercise_${name} superstep_grader)
      add_dependencies(${chapter} solution_${name} run_example)
      add_test(NAME solution.${chapter}/${name}
               COMMAND run_example "" $<TARGET_FILE:solution_${name}>)
      set_tests_properties(solution.${chapter}/${name} PROPERTIES SKIP_RETURN_CODE 77)
    endif()
  endforeach()
endfunction()
