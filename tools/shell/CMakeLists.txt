# A window with Dear ImGui in it, for `flinch edit` and the demo. Not installed.
include(${PROJECT_SOURCE_DIR}/cmake/Imgui.cmake)
find_package(PkgConfig REQUIRED)
pkg_check_modules(FLINCH_SHELL REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.20 stb)

flinch_sources(sources .)
add_library(flinch_shell STATIC ${sources})
target_include_directories(flinch_shell PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(flinch_shell PUBLIC flinch::flinch flinch_imgui PkgConfig::FLINCH_SHELL)
flinch_own_code(flinch_shell)
