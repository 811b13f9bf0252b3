# What `cmake --install` installs, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(summary "Finds miscompiles in tensor compilers")

set(manual "${PROJECT_BINARY_DIR}/misfold.1.gz")
add_custom_command(OUTPUT "${manual}" DEPENDS misfold cmake/manual.cmake cmake/misfold.1.in VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DMISFOLD=$<TARGET_FILE:misfold>" "-DVERSION=${PROJECT_VERSION}"
          "-DOUTPUT=${PROJECT_BINARY_DIR}/misfold.1" -P "${PROJECT_SOURCE_DIR}/cmake/manual.cmake"
  COMMAND gzip -9nf "${PROJECT_BINARY_DIR}/misfold.1")
add_custom_target(misfold_manual ALL DEPENDS "${manual}")

# Both descriptions of the library find it from where they lie, so an installed tree may be moved.
set(pkgconfig_folder "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
file(RELATIVE_PATH pkgconfig_to_headers "${pkgconfig_folder}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/misfold.pc.in misfold.pc @ONLY)
write_basic_package_version_file(misfold-config-version.cmake COMPATIBILITY SameMajorVersion)

install(TARGETS misfold)
install(TARGETS misfold_api EXPORT misfold INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES include/misfold.h TYPE INCLUDE)
install(EXPORT misfold NAMESPACE misfold:: FILE misfold-config.cmake
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/misfold")
install(FILES "${PROJECT_BINARY_DIR}/misfold-config-version.cmake"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/misfold")
install(FILES "${PROJECT_BINARY_DIR}/misfold.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${manual}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS)
install(DIRECTORY python/misfold_jax DESTINATION "${CMAKE_INSTALL_DATADIR}/misfold/python"
        PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The misfold project" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${summary}")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A fuzzing and differential-testing harness for StableHLO and MLIR compilers:\n"
    "the command, and the C library with its header.")
string(CONCAT CPACK_DEBIAN_PACKAGE_DESCRIPTION ${CPACK_DEBIAN_PACKAGE_DESCRIPTION})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# It is loaded at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libopenblas0)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# What `misfold setup xla` makes its Python environment with.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3-venv)
include(CPack)
