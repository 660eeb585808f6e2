if(NOT TARGET Boost::headers)
  if(POLICY CMP0167)
    cmake_policy(SET CMP0167 NEW)
  endif()
  find_package(Boost 1.74 REQUIRED)
endif()
flinch_library(runtime base program runtime persist link EXCEPT persist/crowd)
target_link_libraries(flinch_runtime PUBLIC Boost::headers)
target_compile_definitions(flinch_runtime PRIVATE FLINCH_VERSION="${PROJECT_VERSION}")
# So that a game's linker can drop what the game does not use.
target_compile_options(flinch_runtime PRIVATE "$<IF:$<BOOL:${MSVC}>,/Gy;/Gw,-ffunction-sections;-fdata-sections>")
# What sets a definition up, or words an error, is built for size even where the rest is built for speed.
if(NOT MSVC AND (multi_config OR CMAKE_BUILD_TYPE MATCHES "^Rel"))
  file(GLOB cold_sources CONFIGURE_DEPENDS link/*.cpp persist/format_1/*.cpp program/baked/*.cpp)
  # These hold code that runs in a tick.
  list(FILTER cold_sources EXCLUDE REGEX "/link/(coroutines|features|stages)\\.cpp$")
  set_source_files_properties(
    ${cold_sources} base/diagnostic.cpp base/failure.cpp base/concat.cpp base/suggest.cpp base/type_id.cpp
    persist/coverage.cpp persist/parts.cpp persist/past_agent.cpp persist/reload_debt.cpp persist/savable.cpp
    program/not_found.cpp program/program.cpp program/written.cpp
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-Os>)
endif()

flinch_library(flinch debug offline)
target_link_libraries(flinch PUBLIC flinch::runtime)

if(FLINCH_IO)
  add_subdirectory(io)
endif()
if(FLINCH_CROWD)
  add_subdirectory(crowd)
endif()
if(FLINCH_UNITY)
  add_subdirectory(import/unity)
endif()
if(FLINCH_UI)
  add_subdirectory(editor)
endif()
