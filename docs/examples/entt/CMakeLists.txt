# Debian 12 has no EnTT, so it is ./dev latest that runs this.
find_package(EnTT QUIET)
if(NOT EnTT_FOUND)
  return()
endif()
add_executable(example_entt main.cpp)
target_link_libraries(example_entt PRIVATE flinch::crowd EnTT::EnTT)
flinch_example(entt)
