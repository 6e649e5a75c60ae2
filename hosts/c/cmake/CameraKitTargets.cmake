# Defines CameraKit::shared and CameraKit::static from CAMERA_KIT_LIBRARY_DIR and CAMERA_KIT_INCLUDE_DIR.
set(camera_kit_shared "${CAMERA_KIT_LIBRARY_DIR}/${CMAKE_SHARED_LIBRARY_PREFIX}camera_kit_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
set(camera_kit_static "${CAMERA_KIT_LIBRARY_DIR}/${CMAKE_STATIC_LIBRARY_PREFIX}camera_kit_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(CAMERA_KIT_FILES "${camera_kit_shared}" "${camera_kit_static}")

add_library(CameraKit::shared SHARED IMPORTED GLOBAL)
add_library(CameraKit::static STATIC IMPORTED GLOBAL)
set_target_properties(CameraKit::shared PROPERTIES IMPORTED_LOCATION "${camera_kit_shared}")
set_target_properties(CameraKit::static PROPERTIES IMPORTED_LOCATION "${camera_kit_static}")
set_target_properties(CameraKit::shared CameraKit::static PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${CAMERA_KIT_INCLUDE_DIR}")

# The static library also needs what Rust's standard library does.
if(WIN32)
  set_target_properties(CameraKit::shared PROPERTIES IMPORTED_IMPLIB "${camera_kit_shared}.lib")
  list(APPEND CAMERA_KIT_FILES "${camera_kit_shared}.lib")
  target_link_libraries(CameraKit::static INTERFACE advapi32 bcrypt dbghelp ntdll userenv ws2_32)
else()
  target_link_libraries(CameraKit::static INTERFACE pthread m ${CMAKE_DL_LIBS})
endif()
