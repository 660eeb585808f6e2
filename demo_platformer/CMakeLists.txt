find_package(CLI11 REQUIRED)

# The simulation and its picture, which need no SDL.
flinch_sources(sources game view)
add_library(demo_game STATIC ${sources})
target_include_directories(demo_game PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(demo_game PUBLIC flinch::flinch flinch::io flinch::crowd)
flinch_own_code(demo_game)

flinch_sources(sources app)
add_library(demo_app STATIC ${sources})
target_link_libraries(demo_app PUBLIC demo_game flinch::ui flinch_shell)
flinch_own_code(demo_app)

set(data_folder ${CMAKE_INSTALL_DATADIR}/flinch/demo)
file(RELATIVE_PATH data_from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/flinch/demo)

add_executable(demo_platformer main.cpp)
target_link_libraries(demo_platformer PRIVATE demo_app CLI11::CLI11 $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main>)
target_compile_definitions(demo_platformer PRIVATE DEMO_SOURCE_DATA="${CMAKE_CURRENT_SOURCE_DIR}"
                                                   DEMO_INSTALLED_DATA="${data_from_programs}")
flinch_own_code(demo_platformer)

if(FLINCH_INSTALL)
  install(DIRECTORY art behaviours levels replays rules DESTINATION ${data_folder})
endif()
