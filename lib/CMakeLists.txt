find_package(Boost 1.74 REQUIRED)
flinch_library(flinch model compile runtime authoring)
target_link_libraries(flinch PUBLIC Boost::headers)

foreach(part IN ITEMS io crowd unity ui)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()
