find_package(LibYAML REQUIRED)
flinch_library(unity .)
target_link_libraries(flinch_unity PUBLIC flinch::flinch PRIVATE flinch::io LibYAML::LibYAML)
