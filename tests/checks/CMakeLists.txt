add_executable(dexcut_check_tests ../support/files.cpp ../support/process.cpp ../support/stock.cpp
  bvh_test.cpp collision_test.cpp command_test.cpp target_test.cpp)
target_compile_definitions(dexcut_check_tests PRIVATE DEXCUT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(dexcut_check_tests PRIVATE -O1)
target_link_libraries(dexcut_check_tests PRIVATE dexcut_app dexcut_bench dexcut_flags GTest::gtest_main
  nlohmann_json::nlohmann_json)
set_target_properties(dexcut_check_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(dexcut_check_tests dexcut)
gtest_discover_tests(dexcut_check_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
