# Dear ImGui, as the target ImGui::ImGui. An engine with its own copy defines that target itself.
if(TARGET ImGui::ImGui)
  set(ImGui_FOUND TRUE)
  return()
endif()

find_path(ImGui_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
find_library(ImGui_LIBRARY imgui)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ImGui REQUIRED_VARS ImGui_LIBRARY ImGui_INCLUDE_DIR)

if(ImGui_FOUND)
  add_library(ImGui::ImGui INTERFACE IMPORTED)
  target_include_directories(ImGui::ImGui INTERFACE ${ImGui_INCLUDE_DIR})
  target_link_libraries(ImGui::ImGui INTERFACE ${ImGui_LIBRARY})
  # Debian builds it against the system's stb.
  find_path(ImGui_STB_INCLUDE_DIR stb_textedit.h PATH_SUFFIXES stb)
  find_library(ImGui_STB_LIBRARY stb)
  if(ImGui_STB_INCLUDE_DIR AND ImGui_STB_LIBRARY)
    target_include_directories(ImGui::ImGui INTERFACE ${ImGui_STB_INCLUDE_DIR})
    target_link_libraries(ImGui::ImGui INTERFACE ${ImGui_STB_LIBRARY})
  endif()
endif()
