dexcut_test_program(dexcut_surface_tests picture_test.cpp plain_cell_test.cpp snap_test.cpp surface_test.cpp
  LINKS dexcut_render dexcut_tooling)
