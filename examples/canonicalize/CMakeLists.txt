# Needs clang. CMAKE_PREFIX_PATH names where MLIR is installed, such as /usr/lib/llvm-22.
cmake_minimum_required(VERSION 3.20)
project(canonicalize LANGUAGES C)

find_package(misfold REQUIRED)
add_executable(canonicalize canonicalize.c)
target_compile_options(canonicalize PRIVATE -fsanitize=fuzzer)
target_link_libraries(canonicalize PRIVATE misfold::misfold -fsanitize=fuzzer)

# MLIR's own CMake package would want all of LLVM's development files too.
find_path(MLIR_HEADERS mlir-c/IR.h REQUIRED)
target_include_directories(canonicalize SYSTEM PRIVATE "${MLIR_HEADERS}")
foreach(name MLIRCAPIRegisterEverything MLIRCAPITransforms MLIRCAPIIR MLIR LLVM)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  target_link_libraries(canonicalize PRIVATE "${${name}_LIBRARY}")
endforeach()
