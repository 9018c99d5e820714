# Compiles kernels for every back end, and gathers their descriptors in the library dexcut_kernels.
#
#   dexcut_kernels(NAME [VECTOR_FORMS] [PLAIN_NUMBERS] HEADERS HEADER... KERNELS STRUCT...)
#
# The kernels of one call are compiled together, in generated sources that are called NAME. VECTOR_FORMS and
# PLAIN_NUMBERS must agree with the kernels' traits (src/compute/kernel.hpp), or the build fails.

set(DEXCUT_KERNEL_FOLDER "${PROJECT_BINARY_DIR}/kernels")

function(dexcut_kernels name)
  cmake_parse_arguments(PARSE_ARGV 1 given "VECTOR_FORMS;PLAIN_NUMBERS" "" "HEADERS;KERNELS")
  set(INCLUDES "")
  foreach(header ${given_HEADERS})
    file(RELATIVE_PATH header "${PROJECT_SOURCE_DIR}/src" "${CMAKE_CURRENT_SOURCE_DIR}/${header}")
    string(APPEND INCLUDES "#include \"${header}\"\n")
    set_property(GLOBAL APPEND PROPERTY dexcut_kernel_includes "#include \"${header}\"\n")
  endforeach()
  set_property(GLOBAL APPEND PROPERTY dexcut_kernel_structs ${given_KERNELS})
  list(TRANSFORM given_KERNELS REPLACE ".+" "DEXCUT_KERNEL(\\0)" OUTPUT_VARIABLE KERNELS)
  list(JOIN KERNELS "\n" KERNELS)
  string(TOLOWER "${given_VECTOR_FORMS}" VECTOR_FORMS)
  string(TOLOWER "${given_PLAIN_NUMBERS}" PLAIN_NUMBERS)

  # Each entry is a template in cmake/kernels, and the end of the name of the source that is made from it.
  set(outputs descriptors.cpp.in:.cpp)
  if(given_VECTOR_FORMS)
    list(APPEND outputs vector_form.cpp.in:_portable.cpp vector_form.cpp.in:_avx2.cpp vector_form.cpp.in:_avx512.cpp)
  endif()
  if(DEXCUT_HAS_CUDA)
    list(APPEND outputs cuda_entries.cu.in:.cu)
  endif()
  foreach(output ${outputs})
    string(REGEX MATCH "^(.*):(_?([a-z0-9]*)\\..*)$" matched "${output}")
    set(source "${DEXCUT_KERNEL_FOLDER}/${name}${CMAKE_MATCH_2}")
    set(WIDTH "${CMAKE_MATCH_3}")
    configure_file("${PROJECT_SOURCE_DIR}/cmake/kernels/${CMAKE_MATCH_1}" "${source}" @ONLY)
    if(WIDTH)
      set_property(GLOBAL APPEND PROPERTY dexcut_vector_sources "${source}")
    endif()
    set_property(GLOBAL APPEND PROPERTY dexcut_kernel_sources "${source}")
  endforeach()
endfunction()

# Call this once, after all calls of dexcut_kernels.
function(dexcut_add_kernel_library)
  get_property(sources GLOBAL PROPERTY dexcut_kernel_sources)
  get_property(vector_sources GLOBAL PROPERTY dexcut_vector_sources)
  get_property(INCLUDES GLOBAL PROPERTY dexcut_kernel_includes)
  get_property(KERNELS GLOBAL PROPERTY dexcut_kernel_structs)
  list(REMOVE_DUPLICATES INCLUDES)
  list(JOIN INCLUDES "" INCLUDES)
  list(TRANSFORM KERNELS REPLACE ".+" "kernel_of<\\0>()")
  list(JOIN KERNELS ",\n            " KERNELS)
  configure_file("${PROJECT_SOURCE_DIR}/cmake/kernels/all_kernels.cpp.in" "${DEXCUT_KERNEL_FOLDER}/all_kernels.cpp" @ONLY)

  add_library(dexcut_kernels STATIC ${sources} "${DEXCUT_KERNEL_FOLDER}/all_kernels.cpp")
  set_target_properties(dexcut_kernels PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(dexcut_kernels PRIVATE dexcut_flags)
  if(DEXCUT_HAS_CUDA)
    target_link_libraries(dexcut_kernels PRIVATE CUDA::cudart_static)
    set_source_files_properties(${sources} PROPERTIES COMPILE_DEFINITIONS DEXCUT_WITH_CUDA)
    set_source_files_properties(${vector_sources} PROPERTIES COMPILE_DEFINITIONS "")
  endif()
  if(DEXCUT_SANITIZE)
    # Each of these would make the kernels several times slower, because their small objects would be kept in memory.
    set_source_files_properties(${sources} PROPERTIES COMPILE_FLAGS
      "-fno-sanitize=alignment -fno-sanitize-address-use-after-scope -U_GLIBCXX_ASSERTIONS")
  else() # Flattened kernels are too much for the sanitizers to instrument.
    target_compile_definitions(dexcut_kernels PRIVATE DEXCUT_FLATTENED)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set_property(SOURCE ${vector_sources} PROPERTY COMPILE_OPTIONS
      # Each of these passes turns selections into branches, which keep a loop from being vectorised.
      -fno-thread-jumps -fno-tree-pre -fno-tree-sink -fno-code-hoisting -fno-split-paths
      # Aligning a loop of 32 lanes would leave a quarter of them to scalar instructions.
      --param=vect-max-peeling-for-alignment=0)
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
      # The generic tuning clears and copies a warp's arrays with string instructions, which are slow to start.
      list(FILTER vector_sources INCLUDE REGEX "_avx2\\.cpp$")
      set_property(SOURCE ${vector_sources} APPEND PROPERTY COMPILE_OPTIONS -mtune=skylake)
    endif()
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang) # Clang's `flatten` inlines only one level of calls.
    set_source_files_properties(${vector_sources} PROPERTIES COMPILE_OPTIONS "-mllvm;-inline-threshold=3000")
  endif()
  target_compile_options(dexcut_kernels PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-pass-failed>")
endfunction()
