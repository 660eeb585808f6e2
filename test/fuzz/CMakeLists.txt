add_library(flinch_fuzz_targets STATIC targets/exercise.cpp targets/targets.cpp)
target_include_directories(flinch_fuzz_targets PRIVATE .. ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(flinch_fuzz_targets PUBLIC flinch::io flinch::unity flinch::crowd)
flinch_own_code(flinch_fuzz_targets)

if(FLINCH_TESTS)
  # Without libFuzzer, the targets still run on their seeds.
  flinch_test(fuzz flinch_fuzz_targets)
else()
  # Instrumenting the crowd's kernels for every instruction set would take minutes.
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/lib/crowd/simd/kernels.cpp TARGET_DIRECTORY flinch_crowd APPEND
               PROPERTY COMPILE_DEFINITIONS HWY_COMPILE_ONLY_STATIC)
  add_executable(flinch_fuzz targets/main.cpp)
  target_link_libraries(flinch_fuzz PRIVATE flinch_fuzz_targets)
  target_link_options(flinch_fuzz PRIVATE -fsanitize=fuzzer)
  flinch_own_code(flinch_fuzz)
endif()
