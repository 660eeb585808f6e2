# The Open Asset Import Library, as the target Assimp::Assimp.
find_path(Assimp_INCLUDE_DIR assimp/Importer.hpp)
find_library(Assimp_LIBRARY assimp)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Assimp REQUIRED_VARS Assimp_LIBRARY Assimp_INCLUDE_DIR)

if(Assimp_FOUND AND NOT TARGET Assimp::Assimp)
  add_library(Assimp::Assimp INTERFACE IMPORTED)
  target_include_directories(Assimp::Assimp INTERFACE ${Assimp_INCLUDE_DIR})
  target_link_libraries(Assimp::Assimp INTERFACE ${Assimp_LIBRARY})
endif()
