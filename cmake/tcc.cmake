# libtcc is optional, and a shared one is preferred wherever it lies. Only native.c knows of it.
if(MISFOLD_TCC)
  find_library(TCC_LIBRARY NAMES libtcc.so tcc)
endif()
if(MISFOLD_TCC AND TCC_LIBRARY)
  cmake_path(GET TCC_LIBRARY PARENT_PATH tcc_folder)
  find_path(TCC_INCLUDE_DIR libtcc.h HINTS "${tcc_folder}/../include" "${tcc_folder}")
endif()
if(NOT (MISFOLD_TCC AND TCC_LIBRARY AND TCC_INCLUDE_DIR))
  message(STATUS "Building without libtcc, so the target native will be missing")
  return()
endif()

message(STATUS "Found libtcc: ${TCC_LIBRARY}")
set_source_files_properties(oracles/engines/builtin/native.c PROPERTIES COMPILE_DEFINITIONS MF_HAS_TCC
                            INCLUDE_DIRECTORIES "${TCC_INCLUDE_DIR}")
target_link_libraries(libmisfold PUBLIC "${TCC_LIBRARY}" ${CMAKE_DL_LIBS} pthread)
