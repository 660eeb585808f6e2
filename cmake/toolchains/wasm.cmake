# WebAssembly with the Emscripten on the PATH, run under Node.js with the host's files.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_root OUTPUT_STRIP_TRAILING_WHITESPACE
                        COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake)
# Boost 1.74 names std::unary_function, which this libc++ has dropped.
set(CMAKE_CXX_FLAGS_INIT -DBOOST_NO_CXX98_FUNCTION_BASE)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB")
# A link at -O2 or above runs wasm-opt, and conda-forge pairs Emscripten with one too old for it.
set(CMAKE_EXE_LINKER_FLAGS_RELEASE_INIT -O1)
