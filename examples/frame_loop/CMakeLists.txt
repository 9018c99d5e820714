cmake_minimum_required(VERSION 3.22)
project(frame_loop LANGUAGES CXX)

if(NOT TARGET dexcut::dexcut)
  find_package(dexcut 1 REQUIRED)
endif()
find_package(glfw3 3.3 REQUIRED)
set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL REQUIRED)

add_executable(frame_loop frame_loop.cpp)
target_link_libraries(frame_loop PRIVATE dexcut::dexcut glfw OpenGL::GL)
