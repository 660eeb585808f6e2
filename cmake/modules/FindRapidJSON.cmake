# RapidJSON's headers, as the target RapidJSON::RapidJSON. A host may define that target itself.
if(TARGET RapidJSON::RapidJSON)
  set(RapidJSON_FOUND TRUE)
  return()
endif()

find_path(RapidJSON_INCLUDE_DIR rapidjson/reader.h)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(RapidJSON REQUIRED_VARS RapidJSON_INCLUDE_DIR)

if(RapidJSON_FOUND)
  add_library(RapidJSON::RapidJSON INTERFACE IMPORTED)
  target_include_directories(RapidJSON::RapidJSON INTERFACE ${RapidJSON_INCLUDE_DIR})
endif()
