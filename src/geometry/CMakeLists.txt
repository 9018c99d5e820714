dexcut_library(geometry PUBLIC dexcut_compute PRIVATE Eigen3::Eigen TBB::tbb)
