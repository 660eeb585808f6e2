# The rules of a library that lives in someone else's engine. They need GCC's or Clang's options, and ELF.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

add_test(NAME rules_headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/headers.sh ${CMAKE_CXX_COMPILER}
                                    "$<TARGET_PROPERTY:flinch,INTERFACE_INCLUDE_DIRECTORIES>"
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME rules_symbols COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/symbols.sh $<TARGET_FILE:flinch::runtime> $<TARGET_FILE:flinch::flinch>
                                    $<TARGET_FILE:flinch::crowd> $<TARGET_FILE:flinch::io> $<TARGET_FILE:flinch::unity>)
add_test(NAME rules_layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set(build ${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION}-${CMAKE_SYSTEM_PROCESSOR}-$<CONFIG>)
add_test(NAME rules_runtime COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/runtime.sh $<TARGET_FILE:flinch::runtime>
                                    $<TARGET_FILE:example_baked> ${build})
set_tests_properties(rules_runtime rules_layers rules_headers rules_symbols PROPERTIES LABELS unsanitized)
