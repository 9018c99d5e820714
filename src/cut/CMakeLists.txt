dexcut_library(cut PUBLIC dexcut_stock dexcut_tools PRIVATE TBB::tbb)
dexcut_kernels(mesh_placement
  HEADERS mesh_sweep/strips_kernel.hpp mesh_sweep/transform_kernel.hpp
  KERNELS TransformKernel StripsKernel)
dexcut_kernels(mesh_sweep VECTOR_FORMS
  HEADERS mesh_sweep/faces_kernel.hpp mesh_sweep/merge_kernel.hpp
  KERNELS FacesKernel MergeKernel)
dexcut_kernels(mesh_path VECTOR_FORMS
  HEADERS mesh_sweep/faces_kernel.hpp mesh_sweep/merge_kernel.hpp
  KERNELS PathFacesKernel PathMergeKernel)
dexcut_kernels(mesh_contact VECTOR_FORMS HEADERS mesh_sweep/contact_kernel.hpp KERNELS ContactKernel)
dexcut_kernels(cutter_sweep VECTOR_FORMS PLAIN_NUMBERS
  HEADERS cutter_sweep/bin_kernel.hpp cutter_sweep/carve_kernels.hpp
  KERNELS BinKernel CarveKernel CheckKernel)
