#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "editor/editing/search.hpp"
#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

/// A search of the file on show.
class FindPane {
 public:
  void focus() { wants_focus_ = true; }
  void show(PanelContext& context);

 private:
  std::string words_;
  std::vector<Match> matches_;
  std::uint64_t revision_ = 0;
  bool wants_focus_ = false;
};

/// A line for each, which goes to its element.
void show_matches(PanelContext& context, const std::vector<Match>& matches);

/// The same for the file's problems.
void show_problems(PanelContext& context);

}  // namespace flinch::ui
