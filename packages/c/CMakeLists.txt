# Builds the libraries with Cargo. A game can add this folder with add_subdirectory(), or install it
# and use find_package(underfoot) or pkg-config. The targets are underfoot::shared and underfoot::static.
cmake_minimum_required(VERSION 3.20)
project(underfoot VERSION 0.1.0 LANGUAGES C)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(UNDERFOOT_PROFILE release CACHE STRING "Cargo's profile: release or dev")
set(UNDERFOOT_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
find_program(CARGO cargo REQUIRED)

string(REGEX REPLACE "^dev$" debug profile_folder "${UNDERFOOT_PROFILE}")
set(underfoot_libraries "${UNDERFOOT_TARGET_DIR}/${profile_folder}")
set(underfoot_runtime "${underfoot_libraries}")
set(underfoot_headers "${PROJECT_SOURCE_DIR}/include")
include(cmake/underfootTargets.cmake)

set(files "${underfoot_shared}" "${underfoot_static}" ${underfoot_import_library})
add_custom_target(underfoot_cargo ALL
  COMMAND "${CARGO}" build --locked --profile "${UNDERFOOT_PROFILE}" --target-dir "${UNDERFOOT_TARGET_DIR}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" BYPRODUCTS ${files} USES_TERMINAL VERBATIM)
add_dependencies(underfoot::shared underfoot_cargo)
add_dependencies(underfoot::static underfoot_cargo)

if(WIN32)
  set(runtime_folder "${CMAKE_INSTALL_BINDIR}")
else()
  set(runtime_folder "${CMAKE_INSTALL_LIBDIR}")
endif()
set(cmake_folder "${CMAKE_INSTALL_LIBDIR}/cmake/underfoot")
configure_package_config_file(cmake/underfootConfig.cmake.in underfootConfig.cmake
  INSTALL_DESTINATION "${cmake_folder}" PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR runtime_folder)
write_basic_package_version_file(underfootConfigVersion.cmake COMPATIBILITY SameMinorVersion)

list(TRANSFORM underfoot_system_libraries PREPEND -l OUTPUT_VARIABLE private_flags)
list(JOIN private_flags " " private_flags)
file(RELATIVE_PATH include_from_pc "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/underfoot.pc.in underfoot.pc @ONLY)

install(FILES include/underfoot.h TYPE INCLUDE)
install(FILES "${underfoot_static}" ${underfoot_import_library} TYPE LIB)
install(PROGRAMS "${underfoot_shared}" DESTINATION "${runtime_folder}")
install(FILES ../../LICENSE-APACHE ../../LICENSE-MIT TYPE DOC)
install(FILES "${PROJECT_BINARY_DIR}/underfoot.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES cmake/underfootTargets.cmake "${PROJECT_BINARY_DIR}/underfootConfig.cmake"
  "${PROJECT_BINARY_DIR}/underfootConfigVersion.cmake" DESTINATION "${cmake_folder}")
