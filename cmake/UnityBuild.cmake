# With CMAKE_UNITY_BUILD, each folder compiles as one file, which is several times as fast.

# These compile alone, because a private name of theirs is also a neighbour's, or is used by a class in a header.
set(flinch_ungrouped
    lib/offline/lower/effects.cpp
    lib/io/diagram/mermaid.cpp
    lib/io/json/printer.cpp
    lib/io/json/read_model.cpp
    tools/shell/window.cpp)

# test/rules/symbols.sh lets this one object file print and abort.
list(APPEND flinch_ungrouped lib/base/failure.cpp)

function(flinch_group_sources)
  foreach(source IN LISTS ARGN)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
    # Highway includes a file of kernels again for each instruction set, and a benchmark has flags of its own.
    if(NOT path IN_LIST flinch_ungrouped AND NOT path MATCHES "^lib/crowd/simd/|^bench/|/main.cpp$")
      get_filename_component(folder ${path} DIRECTORY)
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
