# dexcut::dexcut is shared, and exports the API alone. So its users need none of the headers or libraries that it is
# built from, and the CUDA runtime inside it cannot clash with theirs.
add_library(dexcut_library SHARED library/workpiece.cpp)
add_library(dexcut::dexcut ALIAS dexcut_library)
set(exports "${PROJECT_SOURCE_DIR}/library/exports.map")
set_target_properties(dexcut_library PROPERTIES OUTPUT_NAME dexcut EXPORT_NAME dexcut LINK_DEPENDS "${exports}"
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(dexcut_library PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_features(dexcut_library INTERFACE cxx_std_17)
target_compile_definitions(dexcut_library PRIVATE DEXCUT_VERSION="${PROJECT_VERSION}")
target_link_options(dexcut_library PRIVATE "LINKER:--version-script=${exports}")
target_link_libraries(dexcut_library PRIVATE dexcut_scene dexcut_flags)
