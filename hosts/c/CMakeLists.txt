# Builds the libraries with cargo. Use it with add_subdirectory, or install it and use find_package(CameraKit).
cmake_minimum_required(VERSION 3.20)
project(CameraKit VERSION 0.1.0 LANGUAGES C)

option(CAMERA_KIT_DETERMINISTIC "Give the same bits on every platform" OFF)
set(CAMERA_KIT_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
find_program(CARGO cargo REQUIRED)

set(CAMERA_KIT_LIBRARY_DIR "${CAMERA_KIT_CARGO_DIR}/release")
set(CAMERA_KIT_INCLUDE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/include")
include(cmake/CameraKitTargets.cmake)

if(CAMERA_KIT_DETERMINISTIC)
  set(features --features deterministic)
endif()
add_custom_target(camera_kit_cargo ALL
  COMMAND "${CARGO}" build --release --locked --package camera-kit-c --target-dir "${CAMERA_KIT_CARGO_DIR}" ${features}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  BYPRODUCTS ${CAMERA_KIT_FILES}
  USES_TERMINAL)
add_dependencies(CameraKit::shared camera_kit_cargo)
add_dependencies(CameraKit::static camera_kit_cargo)

include(CMakePackageConfigHelpers)
# Every release keeps what the earlier ones had.
write_basic_package_version_file(CameraKitConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CAMERA_KIT_FILES} DESTINATION lib)
install(FILES include/camera_kit.h DESTINATION include)
install(
  FILES cmake/CameraKitConfig.cmake cmake/CameraKitTargets.cmake "${CMAKE_CURRENT_BINARY_DIR}/CameraKitConfigVersion.cmake"
  DESTINATION lib/cmake/CameraKit)
