include(GNUInstallDirs)
include(${CMAKE_CURRENT_LIST_DIR}/UnityBuild.cmake)

# Settings for flinch's own code. Only the language level reaches a consumer.
function(flinch_own_code target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD_MODE GROUP)
  if(PROJECT_IS_TOP_LEVEL)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj $<$<BOOL:${FLINCH_STRICT}>:/W4 /WX>)
    return()
  endif()
  # A fused multiply-add rounds differently, and only some processors have one.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  if(FLINCH_STRICT)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
                                             -Wold-style-cast -Wnon-virtual-dtor -Werror)
    # GCC's bug 105329 reports `"x" + std::string` at -O3.
    target_compile_options(${target} PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_LESS:$<CXX_COMPILER_VERSION>,13>>:-Wno-restrict>)
  endif()
endfunction()

# Every source file beneath the given folders.
function(flinch_sources result)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  flinch_group_sources(${sources})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# The library flinch::NAME, from the given folders less the one after EXCEPT. It follows BUILD_SHARED_LIBS unless
# STATIC is given.
function(flinch_library name)
  cmake_parse_arguments(PARSE_ARGV 1 is STATIC EXCEPT "")
  set(target flinch_${name})
  if(name STREQUAL "flinch")
    set(target flinch)
  endif()
  flinch_sources(sources ${is_UNPARSED_ARGUMENTS})
  if(is_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "/lib/${is_EXCEPT}/[^/]*$")
  endif()
  if(is_STATIC)
    add_library(${target} STATIC ${sources})
  else()
    add_library(${target} ${sources})
  endif()
  add_library(flinch::${name} ALIAS ${target})
  target_include_directories(
    ${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  set_target_properties(
    ${target} PROPERTIES EXPORT_NAME ${name} VERSION ${PROJECT_VERSION} WINDOWS_EXPORT_ALL_SYMBOLS ON
                         SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(BUILD_SHARED_LIBS)
    # flinch marks no exports, so a host's default of hidden symbols must not apply.
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET default)
  endif()
  flinch_own_code(${target})
  set_property(GLOBAL APPEND PROPERTY flinch_libraries ${target})
endfunction()
