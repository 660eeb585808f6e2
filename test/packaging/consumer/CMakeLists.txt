# A game that uses flinch. WAY says how it gets it, and PARTS which libraries it uses beside the core
# and the runtime.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

if(WAY STREQUAL "package")
  find_package(flinch 0.1 REQUIRED COMPONENTS ${PARTS})
elseif(WAY STREQUAL "subdirectory")
  add_subdirectory(${FLINCH_FOLDER} flinch)
elseif(WAY STREQUAL "fetch")
  include(FetchContent)
  FetchContent_Declare(flinch GIT_REPOSITORY ${FLINCH_URL} GIT_TAG main)
  FetchContent_MakeAvailable(flinch)
endif()

enable_testing()
foreach(part IN ITEMS core runtime ${PARTS})
  add_executable(uses_${part} ${part}.cpp)
  string(REPLACE core flinch library ${part})
  target_link_libraries(uses_${part} PRIVATE flinch::${library})
  set_target_properties(uses_${part} PROPERTIES UNITY_BUILD OFF)
  add_test(NAME ${part} COMMAND uses_${part})
endforeach()
flinch_bake(uses_runtime door.flinch.json)
if(TARGET uses_ui)
  # The package has found it, or the game has its own.
  target_link_libraries(uses_ui PRIVATE ImGui::ImGui)
endif()
