# It sees only what a user of the library does.
add_executable(dexcut_library_tests workpiece_test.cpp)
target_link_libraries(dexcut_library_tests PRIVATE dexcut::dexcut dexcut_flags GTest::gtest_main)
set_target_properties(dexcut_library_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
gtest_discover_tests(dexcut_library_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
