# flinch_bake(<target> <file>... [NAMESPACE <name>] [TYPES <file>])
#
# Turns each definition into C++ whenever it or a file that it uses has changed, and adds that to the target, which
# can then include "hero.flinch.hpp". docs/baking.md has the rest.
set(FLINCH_PROGRAM "" CACHE FILEPATH "A flinch program for flinch_bake to run, as a cross build needs")

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

function(flinch_bake target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "NAMESPACE;TYPES" "")
  if(NOT given_UNPARSED_ARGUMENTS OR given_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Write flinch_bake(<target> <file>... [NAMESPACE <name>] [TYPES <file>])")
  endif()
  if(FLINCH_PROGRAM)
    set(program "${FLINCH_PROGRAM}")
  elseif(TARGET flinch::cli AND NOT CMAKE_CROSSCOMPILING)
    set(program "$<TARGET_FILE:flinch::cli>")
  else()
    message(FATAL_ERROR "flinch_bake needs a flinch program that runs on this machine. Build flinch with "
                        "FLINCH_CLI=ON or, in a cross build, set FLINCH_PROGRAM to the path of the host's.")
  endif()

  set(root "${CMAKE_CURRENT_BINARY_DIR}/baked/${target}")
  set(folder "${root}")
  set(options "")
  if(given_NAMESPACE)
    string(REPLACE "::" "/" folder "${root}/${given_NAMESPACE}")
    list(APPEND options --namespace "${given_NAMESPACE}")
  endif()
  if(given_TYPES)
    cmake_path(ABSOLUTE_PATH given_TYPES NORMALIZE)
    list(APPEND options --types "${given_TYPES}")
  endif()

  # Makes every header without building the game, for editors and linters.
  if(NOT TARGET flinch_baked)
    add_custom_target(flinch_baked)
  endif()

  foreach(file IN LISTS given_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(GET file STEM LAST_ONLY name)
    set(output "${folder}/${name}")
    get_property(outputs TARGET ${target} PROPERTY FLINCH_BAKED)
    if(output IN_LIST outputs)
      message(FATAL_ERROR "${target} already has a ${name}.hpp. Bake ${file} with another NAMESPACE.")
    endif()
    set_property(TARGET ${target} APPEND PROPERTY FLINCH_BAKED "${output}")

    add_custom_command(
      OUTPUT "${output}.cpp"
      BYPRODUCTS "${output}.hpp"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
      COMMAND "${program}" bake "${file}" -o "${output}.cpp" --depfile "${output}.d" ${options}
      DEPENDS "${program}" "${file}" ${given_TYPES}
      DEPFILE "${output}.d"
      COMMENT "Baking ${name}"
      VERBATIM)
    # A rule belongs to this folder, and the target may be another's.
    list(LENGTH outputs number)
    add_custom_target(${target}_bake_${number} DEPENDS "${output}.cpp")
    add_dependencies(${target} ${target}_bake_${number})
    add_dependencies(flinch_baked ${target}_bake_${number})
    set_source_files_properties("${output}.cpp" TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON)
    target_sources(${target} PRIVATE "${output}.cpp")
  endforeach()
  # As a system folder, since the game's warnings and naming rules are not for generated code.
  target_include_directories(${target} SYSTEM PUBLIC "$<BUILD_INTERFACE:${root}>")
endfunction()

cmake_policy(POP)
