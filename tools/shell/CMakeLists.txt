# A window with Dear ImGui in it, for `flinch edit` and the demo. Not installed.
find_package(ImGui REQUIRED)
find_package(SDL2 2.0.20 REQUIRED)

flinch_sources(sources .)
add_library(flinch_shell STATIC ${sources})
target_include_directories(flinch_shell PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(flinch_shell PUBLIC flinch::flinch ImGui::ImGui SDL2::SDL2)
flinch_own_code(flinch_shell)
