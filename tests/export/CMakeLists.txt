add_executable(dexcut_export_tests ../support/files.cpp ../support/hausdorff.cpp ../support/manifold.cpp
  ../support/patches.cpp ../support/process.cpp manifold_test.cpp thin_test.cpp writer_test.cpp)
target_compile_definitions(dexcut_export_tests PRIVATE DEXCUT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_compile_options(dexcut_export_tests PRIVATE -O1)
target_link_libraries(dexcut_export_tests PRIVATE dexcut_io dexcut_flags GTest::gtest_main PkgConfig::stb)
gtest_discover_tests(dexcut_export_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
