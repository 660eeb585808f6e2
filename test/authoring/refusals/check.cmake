# Compiles SOURCE with CASE defined, and fails unless the first error is flinch's own and contains EXPECTED.
list(REMOVE_ITEM FOLDERS "" /usr/include)
list(TRANSFORM FOLDERS PREPEND -I)
set(ENV{LC_ALL} C)
execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only -Wfatal-errors -D${CASE} ${FOLDERS} ${SOURCE}
                ERROR_VARIABLE output RESULT_VARIABLE status)
if(status STREQUAL "0")
  message(FATAL_ERROR "${CASE} compiled")
endif()
string(REGEX MATCH "error: [^\n]*" first "${output}")
string(FIND "${first}" "flinch: ${EXPECTED}" position)
if(position EQUAL -1)
  message(FATAL_ERROR "The first error should say \"${EXPECTED}\":\n${output}")
endif()
