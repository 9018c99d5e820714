dexcut_library(verify PUBLIC dexcut_interference dexcut_simulation PRIVATE TBB::tbb)
dexcut_kernels(verify VECTOR_FORMS PLAIN_NUMBERS
  HEADERS compare_kernel.hpp
  KERNELS CompareKernel)
