find_package(benchmark REQUIRED)
find_package(TBB REQUIRED)

flinch_sources(sources .)
add_executable(flinch_bench ${sources})
target_link_libraries(flinch_bench PRIVATE flinch::io flinch::crowd TBB::tbb benchmark::benchmark)
target_include_directories(flinch_bench PRIVATE .)
target_compile_definitions(flinch_bench PRIVATE
  FLINCH_HERO_FILE="${CMAKE_CURRENT_SOURCE_DIR}/hero.flinch.json"
  FLINCH_WALKER_FILE="${CMAKE_CURRENT_SOURCE_DIR}/locomotion/walker.flinch.json"
  FLINCH_DEMO_BEHAVIOURS="${CMAKE_CURRENT_SOURCE_DIR}/demo")
flinch_own_code(flinch_bench)
if(NOT MSVC)
  # The MSM of Boost 1.74 is not valid C++20.
  set_source_files_properties(msm.cpp PROPERTIES COMPILE_OPTIONS -std=c++17)
endif()

# One short pass of each row with 1 or 1,024 agents, for the equal-counts checks alone.
add_test(NAME bench_counts
         COMMAND flinch_bench --short_workloads "--benchmark_filter=/(1|1024)$" --benchmark_min_time=0.001)
