add_executable(dexcut_surface_tests ../support/files.cpp ../support/manifold.cpp ../support/process.cpp
  ../support/stock.cpp picture_test.cpp snap_test.cpp surface_test.cpp)
target_compile_definitions(dexcut_surface_tests PRIVATE DEXCUT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(dexcut_surface_tests PRIVATE -O1)
target_link_libraries(dexcut_surface_tests PRIVATE dexcut_bench dexcut_render dexcut_tooling dexcut_flags GTest::gtest_main)
gtest_discover_tests(dexcut_surface_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
