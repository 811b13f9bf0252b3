# The command as pip installs it (pyproject.toml). A wheel cannot ask for the system's packages, so
# it takes in each library of which there is an archive.
add_executable(misfold_standalone EXCLUDE_FROM_ALL)
target_link_libraries(misfold_standalone PRIVATE misfold_commands libmisfold)
foreach(name IN LISTS DEPENDENCIES_STATIC_LIBRARIES)
  find_library(MISFOLD_ARCHIVE_${name} lib${name}.a HINTS ${DEPENDENCIES_STATIC_LIBRARY_DIRS})
  if(MISFOLD_ARCHIVE_${name} AND NOT name MATCHES "^(c|m|dl|rt|pthread)$")
    string(APPEND archives "${MISFOLD_ARCHIVE_${name}},")
  endif()
endforeach()
target_link_options(misfold_standalone PRIVATE
                    "LINKER:--as-needed,--whole-archive,${archives}--no-whole-archive,--strip-all")
install(PROGRAMS "$<TARGET_FILE:misfold_standalone>" RENAME misfold
        DESTINATION "${SKBUILD_SCRIPTS_DIR}" COMPONENT wheel EXCLUDE_FROM_ALL)
