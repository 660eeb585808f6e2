if(TARGET flinch::io)
  # One file twice over: in the test, and in a plug-in that takes flinch from the test.
  add_library(namesakes_in_this_program OBJECT types/namesakes.cpp)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_library(namesakes_in_a_plug_in SHARED types/namesakes.cpp)
  else()
    add_library(namesakes_in_a_plug_in OBJECT types/namesakes.cpp)
  endif()
  set_target_properties(namesakes_in_a_plug_in PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  foreach(target IN ITEMS namesakes_in_this_program namesakes_in_a_plug_in)
    target_compile_definitions(${target} PRIVATE NAMESAKES=${target})
    target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:flinch,INTERFACE_INCLUDE_DIRECTORIES>)
    flinch_own_code(${target})
  endforeach()
  flinch_test(authoring flinch::io flinch::crowd namesakes_in_this_program namesakes_in_a_plug_in)
endif()

# Mistakes that stop the program, which they must do with assertions off.
add_executable(test_failures failures/cases.cpp)
target_link_libraries(test_failures PRIVATE flinch::crowd)
target_compile_definitions(test_failures PRIVATE NDEBUG)
flinch_own_code(test_failures)
add_test(NAME failures COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:test_failures>
                               -P ${CMAKE_CURRENT_SOURCE_DIR}/failures/check.cmake)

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
