find_package(ImGui REQUIRED)

flinch_library(ui . STATIC)
target_link_libraries(flinch_ui PUBLIC flinch::flinch PRIVATE flinch::io ImGui::ImGui)
set_property(GLOBAL PROPERTY flinch_ui_packages ImGui)
