cmake_minimum_required(VERSION 3.20)
project(misfold VERSION 0.1.0 LANGUAGES C)

option(MISFOLD_WERROR "Treat warnings as errors" OFF)
option(MISFOLD_SANITIZE "Build with ASan and UBSan" OFF)
option(MISFOLD_TCC "Use libtcc, if it is found, for the target native" ON)
option(MISFOLD_TESTS "Build the tests" OFF)
set(MISFOLD_FUZZING_ENGINE "" CACHE STRING "What to link the fuzz targets with; empty for none")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_FLAGS_DEBUG "-O1 -g")

# Contraction would make nominal values depend on the compiler that built misfold.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wstrict-prototypes
                    -Wmissing-prototypes -Wno-unused-parameter -Wno-missing-field-initializers
                    $<$<BOOL:${MISFOLD_WERROR}>:-Werror>)
# Shapes are passed by value. GCC would clear each with `rep stos`, which is slow to start.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_compile_options(-mstringop-strategy=libcall)
endif()
add_compile_definitions(_GNU_SOURCE MF_VERSION="${PROJECT_VERSION}")
# Assertions are on in tests and fuzzers, whatever the build type.
if(NOT MISFOLD_TESTS AND NOT MISFOLD_FUZZING_ENGINE)
  add_compile_definitions($<$<CONFIG:Release>:NDEBUG>)
endif()
if(MISFOLD_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=undefined
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
# Hashes name stored files, and XXH3 is stable from 0.8 on. ClusterFuzzLite's image has 0.7.3, which
# does for fuzzing.
if(NOT MISFOLD_FUZZING_ENGINE)
  set(stable ">=0.8")
endif()
pkg_check_modules(DEPENDENCIES REQUIRED IMPORTED_TARGET libxxhash${stable} jansson>=2.12 minizip
                  libprotobuf-c)

# The command needs no checkout, so the scripts and rules that it uses are compiled into it:
# oracles/engines/xla/xla_engine.py becomes `const char mf_xla_engine_py[]`.
function(embed symbol)
  set(output "${PROJECT_BINARY_DIR}/embedded/${symbol}.c")
  add_custom_command(OUTPUT "${output}" DEPENDS ${ARGN} cmake/embed.cmake VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DINPUTS=${ARGN}" "-DOUTPUT=${output}" "-DSYMBOL=${symbol}"
            -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake")
  set(embedded_sources ${embedded_sources} "${output}" PARENT_SCOPE)
endfunction()
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS oracles/*.py oracles/*.patterns src/*.patterns
  src/*.rules fuzz/*.css fuzz/report/*.txt)
foreach(input IN LISTS embedded)
  cmake_path(GET input FILENAME name)
  string(MAKE_C_IDENTIFIER "mf_${name}" symbol)
  embed(${symbol} "${input}")
endforeach()
file(GLOB recipes CONFIGURE_DEPENDS oracles/engines/*/setup.sh)
embed(mf_setup_sh "${PROJECT_SOURCE_DIR}/oracles/run/setup.sh" ${recipes})
file(GLOB corpus CONFIGURE_DEPENDS corpus/*/*.mlir)
set(shipped "${PROJECT_BINARY_DIR}/embedded/shipped.txt")
string(SHA1 listed "${corpus}") # so that it is made again when a case is removed
add_custom_command(OUTPUT "${shipped}" DEPENDS ${corpus} cmake/ship.cmake VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DCORPUS=${PROJECT_SOURCE_DIR}/corpus" "-DOUTPUT=${shipped}"
          "-DLISTED=${listed}" -P "${PROJECT_SOURCE_DIR}/cmake/ship.cmake")
embed(mf_shipped_cases "${shipped}")

find_program(PROTOC_C protoc-c REQUIRED)
set(generated "${PROJECT_BINARY_DIR}/embedded")
file(GLOB_RECURSE schemas src/*.proto)
foreach(schema IN LISTS schemas)
  get_filename_component(name "${schema}" NAME_WE)
  get_filename_component(folder "${schema}" DIRECTORY)
  add_custom_command(OUTPUT "${generated}/${name}.pb-c.c" "${generated}/${name}.pb-c.h" VERBATIM
    DEPENDS "${schema}" COMMAND "${CMAKE_COMMAND}" -E make_directory "${generated}"
    COMMAND "${PROTOC_C}" "--c_out=${generated}" "-I${folder}" "${name}.proto")
  list(APPEND embedded_sources "${generated}/${name}.pb-c.c")
  file(GLOB readers "${folder}/*.c")
  set_source_files_properties(${readers} PROPERTIES COMPILE_OPTIONS "-isystem;${generated}")
endforeach()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c oracles/*.c fuzz/*.c)
list(FILTER library_sources EXCLUDE REGEX "/fuzz/harness/|_preload.c$")
# `library` is loaded into other programs, so it takes none of the build's flags, such as a
# sanitizer's. It is compiled into `user`.
function(preload library user)
  get_filename_component(name "${library}" NAME_WE)
  set(output "${PROJECT_BINARY_DIR}/${name}.so")
  add_custom_command(OUTPUT "${output}" VERBATIM WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    DEPENDS ${library} ${ARGN}
    COMMAND "${CMAKE_C_COMPILER}" -shared -fPIC -O1 -D_GNU_SOURCE -I. ${library} -o "${output}" -ldl)
  set_source_files_properties(${user} PROPERTIES OBJECT_DEPENDS "${output}"
                              COMPILE_DEFINITIONS "MF_PRELOAD=\"${output}\"")
endfunction()
preload(oracles/run/fork_preload.c oracles/run/fork_server.c oracles/run/fork_wire.h)
preload(oracles/engines/tensorflow/loopback_preload.c oracles/engines/tensorflow/cluster.c)
add_library(libmisfold STATIC ${library_sources} fuzz/harness/entry.c ${embedded_sources})
set_target_properties(libmisfold PROPERTIES OUTPUT_NAME misfold POSITION_INDEPENDENT_CODE ON
                      C_VISIBILITY_PRESET hidden)
target_include_directories(libmisfold PUBLIC src .)
find_package(Threads REQUIRED)
target_link_libraries(libmisfold PUBLIC PkgConfig::DEPENDENCIES Threads::Threads ${CMAKE_DL_LIBS} m)
# The kernels' loops are to be vectorised. None of these options changes a number.
file(GLOB kernel_sources src/number/*.c src/tensor/*.c src/compute/*.c)
set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_OPTIONS
  "-fno-math-errno;-fno-trapping-math;$<$<CONFIG:Release>:-O3>")
# Here they would change which of two NaNs is handed on.
set_property(SOURCE src/number/piecewise.c PROPERTY COMPILE_OPTIONS -ftree-vectorize)
include(cmake/tcc.cmake)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_library(misfold_commands OBJECT ${cli_sources})
target_link_libraries(misfold_commands PRIVATE libmisfold)
add_executable(misfold)
target_link_libraries(misfold PRIVATE misfold_commands libmisfold)
if(SKBUILD)
  include(cmake/wheel.cmake)
endif()

include(cmake/library.cmake)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  include(cmake/package.cmake)
endif()

add_subdirectory(fuzz)

foreach(bench rates suspects verdicts)
  add_executable(bench-${bench} EXCLUDE_FROM_ALL tests/bench/${bench}.c)
  target_link_libraries(bench-${bench} PRIVATE libmisfold)
endforeach()

if(MISFOLD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
