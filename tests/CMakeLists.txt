find_package(GTest REQUIRED)

add_executable(dexcut_tests
  support/files.cpp support/manifold.cpp support/process.cpp support/stock.cpp
  backend_test.cpp batch_test.cpp bench_test.cpp camera_test.cpp command_line_test.cpp cutter_test.cpp limits_test.cpp
  machining_test.cpp mesh_file_test.cpp output_test.cpp path_file_test.cpp playback_test.cpp points_test.cpp program_options_test.cpp
  projection_test.cpp property_test.cpp real_mesh_test.cpp session_test.cpp shape_spec_test.cpp solid_test.cpp
  sweep_test.cpp turn_test.cpp voxelize_test.cpp window_test.cpp)
target_compile_definitions(dexcut_tests PRIVATE DEXCUT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
# The tests' own code is not what takes their time, and it compiles twice as fast like this.
target_compile_options(dexcut_tests PRIVATE -O1)
target_link_libraries(dexcut_tests PRIVATE dexcut_app dexcut_bench dexcut_flags GTest::gtest_main
  nlohmann_json::nlohmann_json PkgConfig::stb)
# The tests run the program that lies beside them.
set_target_properties(dexcut_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(dexcut_tests dexcut)

include(GoogleTest)
gtest_discover_tests(dexcut_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)

add_subdirectory(export)
add_subdirectory(gcode)
add_subdirectory(saving)
add_subdirectory(tooling)
add_subdirectory(surface)
add_subdirectory(checks)
