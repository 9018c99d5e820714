add_executable(dexcut_saving_tests ../support/files.cpp ../support/process.cpp ../support/stock.cpp
  bad_file_test.cpp discard_test.cpp operations_test.cpp saved_stock_test.cpp
  snapshot_test.cpp time_travel_test.cpp)
target_compile_definitions(dexcut_saving_tests PRIVATE DEXCUT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(dexcut_saving_tests PRIVATE -O1)
target_link_libraries(dexcut_saving_tests PRIVATE dexcut_app dexcut_bench dexcut_flags GTest::gtest_main
  nlohmann_json::nlohmann_json)
# The tests run the program that lies beside them.
set_target_properties(dexcut_saving_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(dexcut_saving_tests dexcut)
gtest_discover_tests(dexcut_saving_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
