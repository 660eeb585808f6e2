# For a cross build, as CMAKE_PROJECT_INCLUDE: lends it the host's Boost, RapidJSON, xxHash and Highway headers.
# Each is linked into a folder of its own, since the host's C library lies beside them.
function(flinch_lend_headers target name)
  set(lent ${CMAKE_BINARY_DIR}/host_headers)
  file(MAKE_DIRECTORY ${lent})
  file(CREATE_LINK /usr/include/${name} ${lent}/${name} SYMBOLIC)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${lent})
endfunction()

flinch_lend_headers(Boost::headers boost)
flinch_lend_headers(RapidJSON::RapidJSON rapidjson)
flinch_lend_headers(xxHash::xxhash xxhash.h)
flinch_lend_headers(hwy::hwy hwy)
# Choosing the instruction set at run time needs Highway's compiled library, which the host has only for itself.
target_compile_definitions(hwy::hwy INTERFACE HWY_COMPILE_ONLY_STATIC)
