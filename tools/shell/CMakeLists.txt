# What `flinch` and the demo share: a window with Dear ImGui in it, and their output files. Not installed.
find_package(ImGui REQUIRED)
find_package(SDL2 2.0.20 REQUIRED)

flinch_sources(sources .)
add_library(flinch_shell STATIC ${sources})
target_include_directories(flinch_shell PUBLIC ${PROJECT_SOURCE_DIR}/tools PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(flinch_shell PUBLIC flinch::io ImGui::ImGui SDL2::SDL2)
flinch_own_code(flinch_shell)
