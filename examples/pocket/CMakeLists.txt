cmake_minimum_required(VERSION 3.22)
project(pocket LANGUAGES CXX)

# With no DEXCUT_URL, dexcut must be installed.
if(DEXCUT_URL)
  include(FetchContent)
  FetchContent_Declare(dexcut GIT_REPOSITORY "${DEXCUT_URL}" GIT_TAG HEAD)
  FetchContent_MakeAvailable(dexcut)
else()
  find_package(dexcut 1 REQUIRED)
endif()

add_executable(pocket pocket.cpp)
target_link_libraries(pocket PRIVATE dexcut::dexcut)
