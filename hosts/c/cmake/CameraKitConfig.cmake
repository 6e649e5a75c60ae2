# What find_package(CameraKit) reads. It is installed in PREFIX/lib/cmake/CameraKit.
get_filename_component(CAMERA_KIT_LIBRARY_DIR "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
get_filename_component(CAMERA_KIT_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)
if(NOT TARGET CameraKit::shared)
  include("${CMAKE_CURRENT_LIST_DIR}/CameraKitTargets.cmake")
endif()
