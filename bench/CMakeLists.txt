find_package(benchmark REQUIRED)
find_package(TBB REQUIRED)

flinch_sources(sources .)
add_executable(flinch_bench ${sources})
target_link_libraries(flinch_bench PRIVATE flinch::io flinch::crowd TBB::tbb benchmark::benchmark)
target_compile_definitions(flinch_bench PRIVATE FLINCH_HERO_FILE="${CMAKE_CURRENT_SOURCE_DIR}/hero.flinch.json")
flinch_own_code(flinch_bench)
if(NOT MSVC)
  # The MSM of Boost 1.74 is not valid C++20.
  set_source_files_properties(msm.cpp PROPERTIES COMPILE_OPTIONS -std=c++17)
endif()

# One pass of each contender, for the equal-counts check alone.
add_test(NAME bench_counts COMMAND flinch_bench --benchmark_filter=^hero/.*/1024$ --benchmark_min_time=0.001)
