# The fuzz targets. CMAKE_C_FLAGS carries the instrumentation, as under OSS-Fuzz, and one
# instrumented library serves both libFuzzer and AFL++.

# afl-fuzz loads this into itself, so it must come from a build without sanitizers.
add_library(afl-mutator MODULE EXCLUDE_FROM_ALL harness/afl_mutator.c)
target_link_libraries(afl-mutator PRIVATE libmisfold)
set_target_properties(afl-mutator PROPERTIES PREFIX "")
# Debian's libtcc cannot go into a shared object. The mutator opens targets but never runs one.
foreach(name new delete set_error_func set_options set_output_type compile_string add_symbol
             relocate get_symbol)
  target_link_options(afl-mutator PRIVATE LINKER:--defsym=tcc_${name}=0)
endforeach()

add_library(case_callbacks OBJECT EXCLUDE_FROM_ALL harness/callbacks.c)
target_link_libraries(case_callbacks PUBLIC libmisfold)
add_library(afl_bridge OBJECT EXCLUDE_FROM_ALL harness/afl_bridge.c)
target_compile_options(afl_bridge PRIVATE -fno-sanitize=all)
# It needs none of our headers, but clang-tidy may borrow its flags for the targets.
target_include_directories(afl_bridge PRIVATE ../src ..)

add_executable(generate-planted EXCLUDE_FROM_ALL ../tests/planted/generate.c
               ../tests/planted/target.c)
target_link_libraries(generate-planted PRIVATE libmisfold)

if(NOT MISFOLD_FUZZING_ENGINE)
  return()
endif()
# libFuzzer is written in C++.
enable_language(CXX)
find_program(AFL_FUZZ afl-fuzz)
cmake_path(GET AFL_FUZZ PARENT_PATH afl_bin)
find_file(AFL_DRIVER libAFLDriver.a HINTS "${afl_bin}/../lib/afl")
find_file(AFL_RUNTIME afl-compiler-rt.o HINTS "${afl_bin}/../lib/afl")

function(add_fuzz_target name source library)
  add_library(${name}_object OBJECT "${source}")
  target_link_libraries(${name}_object PRIVATE libmisfold)
  add_executable(libfuzzer-${name} $<TARGET_OBJECTS:${name}_object>)
  target_link_libraries(libfuzzer-${name} PRIVATE ${library} ${MISFOLD_FUZZING_ENGINE})
  set_target_properties(libfuzzer-${name} PROPERTIES LINKER_LANGUAGE CXX BUILD_RPATH "$ORIGIN")
  if(AFL_DRIVER AND AFL_RUNTIME)
    add_executable(afl-${name} $<TARGET_OBJECTS:${name}_object>)
    target_link_libraries(afl-${name} PRIVATE ${library} afl_bridge "${AFL_DRIVER}" "${AFL_RUNTIME}"
                          -Wl,--wrap=LLVMFuzzerTestOneInput)
  endif()
endfunction()

# A target either names what its cases are checked on, or has libFuzzer's callback itself.
file(GLOB fuzz_targets CONFIGURE_DEPENDS harness/targets/*.c)
foreach(source IN LISTS fuzz_targets)
  cmake_path(GET source STEM name)
  file(STRINGS "${source}" takes_cases REGEX mf_open_fuzz_target)
  if(takes_cases)
    add_fuzz_target(${name} "${source}" case_callbacks)
  else()
    add_fuzz_target(${name} "${source}" libmisfold)
  endif()
endforeach()

add_fuzz_target(planted ../tests/planted/target.c case_callbacks)
add_custom_target(planted DEPENDS libfuzzer-planted afl-planted)
