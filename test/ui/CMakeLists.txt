find_package(ImGui REQUIRED)
flinch_test(ui flinch::ui flinch::io ImGui::ImGui)
