# Needs clang, and Debian's libmlir-22-dev or another MLIR that was built as a shared library.
cmake_minimum_required(VERSION 3.20)
project(canonicalize LANGUAGES C)
set(LLVM_MAJOR 22 CACHE STRING "The version of MLIR")
set(LLVM_PREFIX "/usr/lib/llvm-${LLVM_MAJOR}" CACHE PATH "Where it is installed")

find_package(misfold REQUIRED)
add_executable(canonicalize canonicalize.c)
target_compile_options(canonicalize PRIVATE -fsanitize=fuzzer)
target_link_libraries(canonicalize PRIVATE misfold::misfold -fsanitize=fuzzer)

# MLIR's own CMake package would want all of LLVM's development files too.
target_include_directories(canonicalize SYSTEM PRIVATE "${LLVM_PREFIX}/include")
foreach(name MLIRCAPIRegisterEverything MLIRCAPITransforms MLIRCAPIIR MLIR LLVM-${LLVM_MAJOR})
  find_library(${name}_LIBRARY ${name} HINTS "${LLVM_PREFIX}/lib" REQUIRED)
  target_link_libraries(canonicalize PRIVATE "${${name}_LIBRARY}")
endforeach()
