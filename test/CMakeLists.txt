find_package(Catch2 REQUIRED)

flinch_sources(support_sources support)
add_library(flinch_test_support STATIC ${support_sources})
target_include_directories(flinch_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(flinch_test_support PUBLIC flinch::flinch Catch2::Catch2)
target_compile_definitions(flinch_test_support PUBLIC FLINCH_CATCH_VERSION=${Catch2_VERSION_MAJOR} CATCH_CONFIG_FAST_COMPILE)
flinch_own_code(flinch_test_support)
if(NOT MSVC)
  # Optimising Catch2's macros takes far longer than running the tests. The libraries keep their own flags.
  target_compile_options(flinch_test_support PUBLIC -O0)
endif()

# The program test_NAME, from the Catch2 files in the calling folder, linked to the given libraries.
# It runs in the root of the checkout.
function(flinch_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  flinch_group_sources(${sources})
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE flinch_test_support ${ARGN})
  flinch_own_code(test_${name})
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
