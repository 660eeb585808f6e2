flinch_test(demo demo_app)

foreach(replay IN ITEMS first_steps level_1 level_2 level_3)
  add_test(NAME demo_${replay}
           COMMAND demo_platformer --headless --replay ${PROJECT_SOURCE_DIR}/demo_platformer/replays/${replay}.replay
                   --screenshot ${replay}.png)
endforeach()
add_test(NAME demo_program
         COMMAND ${CMAKE_COMMAND} -Ddemo=$<TARGET_FILE:demo_platformer> -Dflinch=$<TARGET_FILE:flinch_cli>
                 -Ddata=${PROJECT_SOURCE_DIR}/demo_platformer -P ${CMAKE_CURRENT_SOURCE_DIR}/program.cmake)
add_test(NAME demo_behaviours COMMAND flinch_cli test ${PROJECT_SOURCE_DIR}/demo_platformer/behaviours)
