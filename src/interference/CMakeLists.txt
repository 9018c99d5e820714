dexcut_library(interference PUBLIC dexcut_toolpath TBB::tbb)
