include(CheckCXXSymbolExists)
check_cxx_symbol_exists(mallinfo2 malloc.h FLINCH_HAS_MALLINFO2)
if(NOT FLINCH_HAS_MALLINFO2)
  message(STATUS "flinch: the soak is left out, since it needs glibc 2.33")
  return()
endif()

add_executable(flinch_soak soak.cpp)
target_include_directories(flinch_soak PRIVATE ..)
target_link_libraries(flinch_soak PRIVATE flinch::io flinch::crowd)
flinch_own_code(flinch_soak)
add_test(NAME soak COMMAND flinch_soak 1000000 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
# A sanitizer replaces the heap that it measures.
set_tests_properties(soak PROPERTIES LABELS unsanitized ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
