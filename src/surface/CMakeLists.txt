dexcut_library(surface PUBLIC dexcut_stock PRIVATE TBB::tbb)
dexcut_kernels(surface
  HEADERS contour/contour_kernels.hpp contour/sample_kernels.hpp flat_kernel.hpp occupy_kernel.hpp
  KERNELS OccupyKernel FlatKernel SampleKernel NumberKernel SurveyKernel TotalKernel MeshKernel)
dexcut_kernels(simplify HEADERS simplify/leaf_kernels.hpp KERNELS SimplifyKernel CompactKernel)
dexcut_kernels(shaded HEADERS live/shaded_kernel.hpp KERNELS ShadedKernel)
