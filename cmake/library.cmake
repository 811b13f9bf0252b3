# libmisfold.so: api/ over as much of the internal library as it calls. It exports only the names of
# include/misfold.h, and its soname changes only if a program built against an older one would break.
file(GLOB api_sources CONFIGURE_DEPENDS api/*.c)
add_library(misfold_api SHARED ${api_sources})
add_library(misfold::misfold ALIAS misfold_api)
set_target_properties(misfold_api PROPERTIES OUTPUT_NAME misfold EXPORT_NAME misfold
                      VERSION ${PROJECT_VERSION} SOVERSION 0 C_VISIBILITY_PRESET hidden)
target_include_directories(misfold_api INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(misfold_api PRIVATE libmisfold)
target_link_options(misfold_api PRIVATE LINKER:--as-needed
                    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/api/exports.map")

# Never built: it tells clang-tidy how to read the examples, which are projects of their own.
if(MISFOLD_TESTS)
  file(GLOB example_sources CONFIGURE_DEPENDS examples/*/*.c)
  add_library(examples OBJECT EXCLUDE_FROM_ALL ${example_sources})
  target_include_directories(examples PRIVATE include)
  target_include_directories(examples SYSTEM PRIVATE /usr/lib/llvm-22/include)
  target_compile_options(examples PRIVATE -Wno-missing-prototypes)
endif()
