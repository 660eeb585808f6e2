# Graphviz's layout library, as the target Graphviz::Graphviz.
find_path(Graphviz_INCLUDE_DIR gvc.h PATH_SUFFIXES graphviz)
find_library(Graphviz_GVC_LIBRARY gvc)
find_library(Graphviz_CGRAPH_LIBRARY cgraph)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Graphviz REQUIRED_VARS Graphviz_GVC_LIBRARY Graphviz_CGRAPH_LIBRARY
                                                         Graphviz_INCLUDE_DIR)

if(Graphviz_FOUND AND NOT TARGET Graphviz::Graphviz)
  add_library(Graphviz::Graphviz INTERFACE IMPORTED)
  target_include_directories(Graphviz::Graphviz INTERFACE ${Graphviz_INCLUDE_DIR})
  target_link_libraries(Graphviz::Graphviz INTERFACE ${Graphviz_GVC_LIBRARY} ${Graphviz_CGRAPH_LIBRARY})
endif()
