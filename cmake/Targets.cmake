# Settings for flinch's own code. All are private, so none reaches a consumer.
function(flinch_own_code target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(FLINCH_STRICT)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
                                             -Wold-style-cast -Wnon-virtual-dtor -Werror)
  endif()
endfunction()

# Every source file beneath the given folders.
function(flinch_sources result)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# The library flinch::NAME, from the given folders.
function(flinch_library name)
  set(target flinch_${name})
  if(name STREQUAL flinch)
    set(target flinch)
  endif()
  flinch_sources(sources ${ARGN})
  add_library(${target} ${sources})
  add_library(flinch::${name} ALIAS ${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                       PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  flinch_own_code(${target})
endfunction()
