# These start the program through a POSIX shell.
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  flinch_test(tools flinch::io)
  target_compile_definitions(test_tools PRIVATE FLINCH_PROGRAM="$<TARGET_FILE:flinch_cli>")
  add_dependencies(test_tools flinch_cli)
endif()
