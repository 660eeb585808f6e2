option(FLINCH_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FLINCH_STRICT "Compile flinch's own code with strict warnings as errors" OFF)
