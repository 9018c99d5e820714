cmake_minimum_required(VERSION 3.22)
project(dexcut VERSION 0.1.0 DESCRIPTION "Real-time material-removal simulator" LANGUAGES C CXX)

option(DEXCUT_CUDA "Build the CUDA back end if the CUDA Toolkit 12 or later is found" ON)
option(DEXCUT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(DEXCUT_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/compilers.cmake)
include(cmake/embed.cmake)
include(third_party/dependencies.cmake)

# Includes follow these links and no others.
dexcut_library(core backend.cpp pose.cpp saved_stock.cpp)
target_link_libraries(dexcut_core PUBLIC fmt::fmt)

dexcut_library(mesh bvh.cpp edges.cpp mesh.cpp orient.cpp polygon.cpp refine.cpp revolve.cpp shapes.cpp solid.cpp
  thin.cpp weld.cpp thinning/chunk.cpp thinning/clearance.cpp thinning/collapse.cpp thinning/flat_square.cpp
  thinning/piece.cpp thinning/star.cpp)
target_link_libraries(dexcut_mesh PUBLIC dexcut_core PRIVATE TBB::tbb)

dexcut_library(cpu cpu_backend.cpp host.cpp)
foreach(width portable avx2 avx512)
  add_library(dexcut_${width} OBJECT cpu/carving.cpp cpu/sweeping.cpp)
  set_target_properties(dexcut_${width} PROPERTIES UNITY_BUILD OFF)
  target_compile_definitions(dexcut_${width} PRIVATE DEXCUT_FLATTENED DEXCUT_VECTORS=${width})
  # Each of these passes turns selections into branches, which keep a loop out of vectors.
  target_compile_options(dexcut_${width} PRIVATE
    "$<$<CXX_COMPILER_ID:GNU>:-fno-thread-jumps;-fno-tree-pre;-fno-tree-sink;-fno-code-hoisting;-fno-split-paths>")
  target_link_libraries(dexcut_${width} PRIVATE dexcut_flags)
  target_sources(dexcut_cpu PRIVATE $<TARGET_OBJECTS:dexcut_${width}>)
endforeach()
target_compile_definitions(dexcut_cpu PRIVATE DEXCUT_FLATTENED)
target_link_libraries(dexcut_cpu PUBLIC dexcut_core PRIVATE TBB::tbb)

if(DEXCUT_HAS_CUDA)
  dexcut_library(cuda cuda_backend.cpp carving.cu interop.cpp kernels.cu sweeping.cu)
  set_source_files_properties(cuda/carving.cu cuda/kernels.cu cuda/sweeping.cu PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(dexcut_cuda PRIVATE CUDA::cudart_static)
else()
  dexcut_library(cuda absent.cpp)
endif()
target_link_libraries(dexcut_cuda PUBLIC dexcut_core)

dexcut_library(engine backends.cpp batch.cpp block_tree.cpp budget.cpp carver.cpp comparison.cpp contourer.cpp
  facet_cache.cpp framing.cpp lathe_tool.cpp lattice.cpp mesh_tool.cpp painter.cpp pieces.cpp point_source.cpp saving.cpp
  simulation.cpp snap.cpp snapshots.cpp stock.cpp stroker.cpp surface.cpp sweeper.cpp tallier.cpp tool.cpp list_store.cpp resident_mesh.cpp windows.cpp)
target_link_libraries(dexcut_engine PUBLIC dexcut_mesh PRIVATE dexcut_cpu dexcut_cuda TBB::tbb)

dexcut_library(machine findings.cpp leg.cpp play.cpp survey.cpp toolpath.cpp)
target_link_libraries(dexcut_machine PUBLIC dexcut_engine dexcut_gcode PRIVATE TBB::tbb)

dexcut_library(bench floor.cpp inputs.cpp naive.cpp workloads.cpp)
target_link_libraries(dexcut_bench PUBLIC dexcut_machine PRIVATE TBB::tbb)
if(DEXCUT_HAS_CUDA)
  target_sources(dexcut_bench PRIVATE bench/naive_kernel.cu)
  target_compile_definitions(dexcut_bench PRIVATE DEXCUT_WITH_CUDA)
endif()

dexcut_library(io file.cpp float_vertices.cpp html.cpp mesh_file.cpp mesh_writer.cpp obj.cpp path_file.cpp ply.cpp
  ply_header.cpp png.cpp ray_block.cpp shape_spec.cpp stl.cpp stock_file.cpp table.cpp text.cpp vertex_text.cpp)
target_link_libraries(dexcut_io PUBLIC dexcut_mesh
  PRIVATE FastFloat::fast_float PkgConfig::stb PkgConfig::tinyobjloader PkgConfig::zstd TBB::tbb)

include(gcode/library.cmake)
include(tooling/library.cmake)

dexcut_library(render camera.cpp gl_objects.cpp path_model.cpp picture_layer.cpp point_cloud.cpp scene_renderer.cpp
  tool_model.cpp)
target_link_libraries(dexcut_render PUBLIC dexcut_mesh dexcut_glad glm::glm)
foreach(pass mesh path picture points)
  dexcut_embed(dexcut_render ${pass}_vert shaders/${pass}.vert)
  dexcut_embed(dexcut_render ${pass}_frag shaders/${pass}.frag)
endforeach()

dexcut_library(app bench.cpp check_options.cpp course.cpp deposit.cpp frame_bench.cpp html_report.cpp info.cpp inspection.cpp
  jump_bench.cpp legend.cpp machine_room.cpp machining.cpp moves.cpp option_table.cpp options.cpp output_options.cpp outputs.cpp
  programs.cpp progress.cpp removal_file.cpp removal_rates.cpp report.cpp run.cpp saved.cpp scene.cpp tool_table.cpp
  view.cpp viewer/checker.cpp viewer/checkpoints.cpp viewer/editor.cpp viewer/exporter.cpp viewer/file_watch.cpp
  viewer/gizmo.cpp viewer/gui.cpp viewer/keys.cpp viewer/picture_feed.cpp viewer/places.cpp viewer/point_feed.cpp
  viewer/pointer.cpp viewer/polisher.cpp viewer/scene_feed.cpp viewer/session.cpp viewer/setup.cpp viewer/timeline.cpp
  viewer/moment.cpp viewer/timeline_cutting.cpp viewer/workspace_files.cpp viewer/workspace_motion.cpp
  viewer/workspace_view.cpp
  viewer/tool_picture.cpp viewer/viewer.cpp viewer/widgets.cpp viewer/window.cpp viewer/workspace.cpp
  viewer/workspace_checks.cpp viewer/panels/checks.cpp viewer/panels/controller.cpp viewer/panels/discard_dialog.cpp
  viewer/panels/file_dialog.cpp viewer/panels/look.cpp viewer/panels/motion.cpp viewer/panels/notices.cpp
  viewer/panels/overlay.cpp viewer/panels/program.cpp viewer/panels/scene.cpp viewer/panels/status_bar.cpp
  viewer/panels/timings.cpp viewer/panels/toolbar.cpp viewer/panels/tools.cpp viewer/panels/tuning.cpp
  tuning/search.cpp tuning/size_file.cpp viewer/rehearsal.cpp viewer/tuner.cpp viewer/workspace_tuning.cpp
  viewer/panels/tuning_plot.cpp)
target_compile_definitions(dexcut_app PRIVATE DEXCUT_VERSION="${PROJECT_VERSION}" GLFW_INCLUDE_NONE)
target_link_libraries(dexcut_app PUBLIC dexcut_machine dexcut_render dexcut_tooling
  PRIVATE dexcut_bench CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::imgui PkgConfig::stb glfw ${CMAKE_DL_LIBS})
dexcut_embed(dexcut_app sample_stock assets/plaque.obj)
dexcut_embed(dexcut_app sample_tool assets/ball-nose.obj)
dexcut_embed(dexcut_app sample_path assets/rosette.csv)
dexcut_embed(dexcut_app report_style assets/report.css)
dexcut_embed(dexcut_app font "${DEXCUT_FONT}")

add_executable(dexcut_samples assets/make_samples.cpp)
target_link_libraries(dexcut_samples PRIVATE dexcut_io dexcut_flags)

add_executable(dexcut app/main.cpp)
target_link_libraries(dexcut PRIVATE dexcut_app dexcut_flags)

if(DEXCUT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
