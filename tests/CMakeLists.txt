# Each *_test.c is one cmocka program. They run from the top of the checkout.
pkg_check_modules(TEST_DEPENDENCIES REQUIRED IMPORTED_TARGET cmocka mpfr)

add_library(test_support STATIC support.c)
target_link_libraries(test_support PUBLIC libmisfold PkgConfig::TEST_DEPENDENCIES)
target_compile_definitions(test_support PUBLIC MISFOLD_COMMAND="$<TARGET_FILE:misfold>")
add_dependencies(test_support misfold)

file(GLOB test_sources CONFIGURE_DEPENDS *_test.c)
foreach(source IN LISTS test_sources)
  cmake_path(GET source STEM name)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()

target_link_libraries(api_test PRIVATE misfold::misfold)
target_link_libraries(api_builder_test PRIVATE misfold::misfold)
target_sources(envelope_test PRIVATE envelope/liberty.c envelope/liberal_ops.c)

# Stands in for OpenBLAS when its folder is on LD_LIBRARY_PATH.
add_library(wrong_blas SHARED wrong_blas.c)
set_target_properties(wrong_blas PROPERTIES OUTPUT_NAME openblas SOVERSION 0
                      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/wrong-blas")
add_dependencies(large_test wrong_blas)
target_compile_definitions(large_test PRIVATE WRONG_BLAS_FOLDER="$<TARGET_FILE_DIR:wrong_blas>")
