# Each way to consume flinch, tried outside the checkout. `./dev package` runs them.
if(NOT FLINCH_INSTALL OR NOT UNIX)
  return()
endif()

foreach(way IN ITEMS installed archive subdirectory fetched)
  add_test(NAME packaging_${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${way} ${PROJECT_SOURCE_DIR}
                                         ${PROJECT_BINARY_DIR})
  set_tests_properties(packaging_${way} PROPERTIES LABELS packaging RUN_SERIAL ON
                                                   ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endforeach()

# Never built: it gives clang-tidy and editors the game's compile commands.
file(GLOB sources consumer/*.cpp)
add_library(flinch_consumer_sources OBJECT EXCLUDE_FROM_ALL ${sources})
find_package(ImGui REQUIRED)
target_link_libraries(flinch_consumer_sources PRIVATE flinch::flinch ImGui::ImGui)
flinch_bake(flinch_consumer_sources consumer/door.flinch.json)
flinch_own_code(flinch_consumer_sources)
