if(TARGET flinch::io)
  flinch_test(authoring flinch::io)
endif()

# Each `#elif defined(CASE)  // text` in the file must fail to compile, with the text in its first error.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC AND NOT CMAKE_CROSSCOMPILING)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/refusals/cases.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(STRINGS ${source} cases REGEX "^#elif defined")
  foreach(case IN LISTS cases)
    string(REGEX MATCH "\\(([A-Z_]+)\\) +// (.+)$" matched "${case}")
    string(TOLOWER ${CMAKE_MATCH_1} name)
    add_test(NAME refuses_${name}
             COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DSOURCE=${source} -DCASE=${CMAKE_MATCH_1}
                     "-DEXPECTED=${CMAKE_MATCH_2}" "-DFOLDERS=$<TARGET_PROPERTY:flinch,INCLUDE_DIRECTORIES>"
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/refusals/check.cmake)
  endforeach()
endif()
