find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flinch_group_sources(${sources})
add_executable(flinch_cli ${sources})
set_target_properties(flinch_cli PROPERTIES OUTPUT_NAME flinch)
target_link_libraries(flinch_cli PRIVATE flinch::io flinch::unity flinch::ui flinch_shell CLI11::CLI11)
target_compile_definitions(flinch_cli PRIVATE FLINCH_VERSION="${PROJECT_VERSION}")
flinch_own_code(flinch_cli)
