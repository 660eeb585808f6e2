cmake_minimum_required(VERSION 3.22)
project(flinch VERSION 0.1.0 DESCRIPTION "Reactions and state machines for game behaviour" LANGUAGES CXX)

list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake/modules)
include(cmake/Options.cmake)
include(cmake/Targets.cmake)

if(FLINCH_TESTS)
  enable_testing()
endif()

add_subdirectory(lib)
flinch_part(FLINCH_TOOLS tools/shell)
flinch_part(FLINCH_TOOLS tools)
flinch_part(FLINCH_DEMO demo_platformer)
flinch_part(FLINCH_BENCHMARKS bench)
flinch_part(FLINCH_EXAMPLES docs/examples)
flinch_part(FLINCH_TESTS test)

if(FLINCH_INSTALL)
  include(cmake/Install.cmake)
endif()
