# libyaml, as the target LibYAML::LibYAML. A host may define that target itself.
if(TARGET LibYAML::LibYAML)
  set(LibYAML_FOUND TRUE)
  return()
endif()

find_path(LibYAML_INCLUDE_DIR yaml.h)
find_library(LibYAML_LIBRARY yaml)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibYAML REQUIRED_VARS LibYAML_LIBRARY LibYAML_INCLUDE_DIR)

if(LibYAML_FOUND)
  add_library(LibYAML::LibYAML INTERFACE IMPORTED)
  target_include_directories(LibYAML::LibYAML INTERFACE ${LibYAML_INCLUDE_DIR})
  target_link_libraries(LibYAML::LibYAML INTERFACE ${LibYAML_LIBRARY})
endif()
