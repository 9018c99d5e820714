# A libFuzzer program, fuzz-NAME, for each folder of seeds.
add_library(dexcut_fuzz STATIC fuzz/targets.cpp app/tuning/size_file.cpp)
target_link_libraries(dexcut_fuzz PUBLIC dexcut_scene dexcut_flags PkgConfig::zstd)
foreach(library fuzz gcode io machine mesh scene tooling)
  target_compile_options(dexcut_${library} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
target_link_options(dexcut_flags INTERFACE -fsanitize=fuzzer-no-link)

file(GLOB names RELATIVE "${PROJECT_SOURCE_DIR}/fuzz/seeds" CONFIGURE_DEPENDS fuzz/seeds/*)
foreach(name ${names})
  add_executable(fuzz-${name} fuzz/entry.cpp)
  target_compile_definitions(fuzz-${name} PRIVATE DEXCUT_TARGET=${name})
  target_link_libraries(fuzz-${name} PRIVATE dexcut_fuzz -fsanitize=fuzzer)
endforeach()
