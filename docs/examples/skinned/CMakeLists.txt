# example_skinned borrows the window of the `flinch` program, and is left out without it, TinyGLTF or GLM.
find_package(TinyGLTF QUIET)
find_package(glm QUIET)
if(NOT TARGET flinch_shell OR NOT TARGET TinyGLTF::TinyGLTF OR NOT TARGET glm::glm)
  message(STATUS "flinch: example_skinned is left out; it needs FLINCH_TOOLS, TinyGLTF and GLM")
  return()
endif()
find_package(CLI11 REQUIRED)

flinch_sources(sources .)
add_executable(example_skinned ${sources})
target_link_libraries(example_skinned PRIVATE flinch::io flinch_shell TinyGLTF::TinyGLTF glm::glm CLI11::CLI11
                                              $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main>)
target_compile_definitions(example_skinned PRIVATE DEFAULT_MODEL="${CMAKE_CURRENT_SOURCE_DIR}/mannequin.glb")
flinch_own_code(example_skinned)

if(FLINCH_TESTS)
  add_test(NAME example_skinned COMMAND ${CMAKE_COMMAND} "-DPROGRAM=$<TARGET_FILE:example_skinned>"
                                        -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
endif()
