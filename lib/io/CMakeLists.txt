find_package(RapidJSON REQUIRED)
flinch_library(io .)
target_link_libraries(flinch_io PUBLIC flinch::flinch PRIVATE $<BUILD_INTERFACE:RapidJSON::RapidJSON>)
