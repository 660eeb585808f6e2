# The output of example_NAME must match NAME.out in the calling folder.
function(flinch_example name)
  flinch_own_code(example_${name})
  if(FLINCH_TESTS)
    add_test(NAME example_${name}
             COMMAND ${CMAKE_COMMAND} "-DPROGRAM=$<TARGET_FILE:example_${name}>"
                     "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
                     -DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/${name}.out
                     -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_output.cmake
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endfunction()

# NAME.cpp becomes the program example_NAME. Each links only the libraries whose headers it includes, and is left
# out if one of them is switched off.
find_package(Threads)
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS examples)
  get_filename_component(name ${source} NAME_WE)
  file(READ ${source} text)
  set(libraries flinch::flinch)
  foreach(part io crowd)
    if(text MATCHES "#include [<\"]flinch/${part}\\.hpp")
      list(APPEND libraries flinch::${part})
    endif()
  endforeach()
  if(text MATCHES "#include <(thread|future)>")
    list(APPEND libraries Threads::Threads)
  endif()
  if(text MATCHES "#include <(oneapi/)?tbb/")
    find_package(TBB QUIET)
    list(APPEND libraries TBB::tbb)
  endif()

  set(available TRUE)
  foreach(library IN LISTS libraries)
    if(NOT TARGET ${library})
      set(available FALSE)
    endif()
  endforeach()
  if(NOT available)
    continue()
  endif()

  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE ${libraries})
  target_compile_definitions(example_${name} PRIVATE EXAMPLES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
  flinch_example(${name})
endforeach()

add_subdirectory(baked)
add_subdirectory(entt)
add_subdirectory(skinned)
