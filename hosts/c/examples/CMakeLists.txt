# A project that uses the installed package.
cmake_minimum_required(VERSION 3.20)
project(CameraKitExamples LANGUAGES C CXX)

find_package(CameraKit 0.1 REQUIRED)

add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE CameraKit::static)

add_executable(play_track play_track.c)
target_link_libraries(play_track PRIVATE CameraKit::static)

find_package(Bullet REQUIRED)
add_executable(bullet bullet.cpp)
target_compile_features(bullet PRIVATE cxx_std_17)
target_include_directories(bullet SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(bullet PRIVATE CameraKit::shared ${BULLET_LIBRARIES})
