dexcut_library(picture PUBLIC dexcut_surface glm::glm PRIVATE PkgConfig::stb)
dexcut_embed(dexcut_picture font "${DEXCUT_FONT}")
dexcut_kernels(picture
  HEADERS draw_kernels.hpp facets_kernel.hpp fixture_kernel.hpp occlude_kernel.hpp point_kernels.hpp
    rods_kernel.hpp shade_kernels.hpp
  KERNELS ListKernel PointsKernel FacetsKernel DrawKernel FillKernel RodsKernel FixtureKernel
    SectionKernel OccludeKernel ShadeKernel TraceKernel)
dexcut_kernels(colour_map VECTOR_FORMS PLAIN_NUMBERS
  HEADERS deviate_kernel.hpp
  KERNELS DeviateKernel)
