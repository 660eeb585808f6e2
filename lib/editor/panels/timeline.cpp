#include "editor/panels/timeline.hpp"

#include "editor/editing/names.hpp"
#include "editor/live/player.hpp"
#include "editor/panels/widgets.hpp"

namespace flinch::ui {
namespace {

void pick(PanelContext& context, std::size_t tick) {
  context.live.pick(tick);
  if (context.player != nullptr) context.player->playing = false;
}

/// Draws lanes down the current window.
class Lanes {
 public:
  explicit Lanes(const LiveView& live)
      : live_(live),
        ticks_(live.recorder()),
        tree_(live.running_tree()),
        states_(live.definition().states()),
        list_(*ImGui::GetWindowDrawList()),
        left_(ImGui::GetCursorScreenPos().x + em(6.5F)),
        right_(std::max(ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x, left_ + 1)),
        pitch_(std::min((right_ - left_) / static_cast<float>(ticks_.size()), em(2))),
        shown_(live.picked().value_or(ticks_.size() - 1)) {}

  [[nodiscard]] float x_of(std::size_t tick) const {
    return std::round(left_ + pitch_ * static_cast<float>(tick));
  }
  [[nodiscard]] std::size_t tick_at(float x) const {
    return std::min(static_cast<std::size_t>(std::max(x - left_, 0.F) / pitch_), ticks_.size() - 1);
  }

  void show_all() {
    for (StateIndex root = 0; root < tree_.size(); ++root) {
      const bool region = tree_.is_layer(root) || tree_[tree_[root].parent].state->parallel;
      if (region && !tree_[root].state->parallel) show_states(root);
    }
    const Model& model = live_.definition().model();
    const std::vector<Parameter> parameters = live_.definition().parameters();
    const auto each_parameter = [&](ParameterType type, const auto& show) {
      for (const Parameter parameter : parameters) {
        const model::Parameter& declared = model.parameters[index_hint(parameter)];
        if (declared.type == type)
          show(declared.name.text,
               [&](std::size_t tick) { return to_number(ticks_[tick].value(parameter)); });
      }
    };
    const auto plot = [&](const std::string& name, const auto& read) { show_plot(name, read); };
    each_parameter(ParameterType::real, plot);
    each_parameter(ParameterType::trigger, [&](const std::string& name, const auto& read) {
      show_marks(name, colour::of_state(4), read);
    });
    for (const Reaction reaction : live_.definition().reactions()) {
      show_marks(model.reactions[index_hint(reaction)].name.text, colour::active,
                 [&](std::size_t tick) { return ticks_[tick].is_reacting(reaction) ? 1. : 0.; });
    }
    each_parameter(ParameterType::integer, plot);
    each_parameter(ParameterType::boolean, [&](const std::string& name, const auto& read) {
      show_marks(name, colour::of_state(0), read);
    });
  }

  void show_cursor(float top, float bottom) const {
    const float x = std::min(std::round((x_of(shown_) + x_of(shown_ + 1)) / 2), right_ - 1);
    list_.AddRectFilled({x - 1, top}, {x + 1, bottom}, live_.picked() ? colour::text : colour::faint_text);
  }

 private:
  using Read = std::function<double(std::size_t)>;

  /// Nothing if it is scrolled out of sight.
  std::optional<Box> begin_lane(std::string_view name, float height) {
    ImGui::Dummy({right_ - ImGui::GetCursorScreenPos().x, std::round(height)});
    if (!ImGui::IsItemVisible()) return {};
    const Box line = item_box();
    list_.PushClipRect(im(line.min), {left_ - 6, line.max.y}, true);
    draw_text({line.min.x, std::round(line.centre().y - em(0.5F))}, colour::faint_text, name);
    list_.PopClipRect();
    list_.AddRectFilled({left_, line.min.y}, im(line.max), colour::canvas);
    return Box{{left_, line.min.y}, line.max};
  }

  /// Calls `draw(box, value)` for each run of ticks with one value.
  template <class Get, class Draw>
  void for_runs(const Box& lane, const Get& get, const Draw& draw) const {
    std::size_t start = 0;
    auto value = get(start);
    for (std::size_t tick = 1; tick <= ticks_.size(); ++tick) {
      const auto next = tick < ticks_.size() ? get(tick) : value;
      if (tick < ticks_.size() && next == value) continue;
      draw(Box{{x_of(start), lane.min.y}, {std::max(x_of(tick) - 1, x_of(start) + 2), lane.max.y}}, value);
      start = tick;
      value = next;
    }
  }

  /// The innermost active state beneath `root`, stopping at a parallel one, whose regions have their own
  /// lanes.
  [[nodiscard]] std::optional<StateIndex> innermost(StateIndex root, std::size_t tick) const {
    if (!ticks_[tick].is_active(states_[root])) return {};
    StateIndex found = root;
    for (StateIndex next = root + 1; next < tree_[found].end && !tree_[found].state->parallel;) {
      if (ticks_[tick].is_active(states_[next])) {
        found = next++;
      } else {
        next = tree_[next].end;
      }
    }
    return found;
  }

  void show_states(StateIndex root) {
    const auto lane = begin_lane(tree_[root].state->name.text, em(1.4F));
    if (!lane) return;
    std::optional<StateIndex> last;
    const auto state_at = [&](std::size_t tick) {
      if (!last || !ticks_[tick].is_active(states_[*last])) last = innermost(root, tick);
      return last;
    };
    for_runs(*lane, state_at, [&](const Box& box, std::optional<StateIndex> state) {
      if (!state) return;
      const ImU32 hue = colour::of_state(*state - tree_[*state].layer);
      list_.AddRectFilled(im(box.min), im(box.max), colour::mix(colour::card, hue, 0.5F));
      const std::string& name = tree_[*state].state->name.text;
      if (width_of(name) + 6 <= box.size().x)
        draw_text(box.min + Point{4, std::round(em(0.2F))}, colour::text, name);
      if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(im(box.min), im(box.max)))
        tooltip(tree_[*state].path);
    });
  }

  void show_marks(std::string_view name, ImU32 ink, const Read& read) {
    const auto lane = begin_lane(name, em(1));
    if (!lane) return;
    for_runs(*lane, read, [&](const Box& box, double value) {
      if (value != 0) list_.AddRectFilled(im(box.min + Point{0, 3}), im(box.max - Point{0, 3}), ink);
    });
  }

  void show_plot(std::string_view name, const Read& read) {
    const auto lane = begin_lane(name, em(1.9F));
    if (!lane) return;
    std::vector<double> values;
    double low = 0;
    double high = 0;
    for (std::size_t tick = 0; tick < ticks_.size(); ++tick) {
      const double value = values.emplace_back(read(tick));
      if (!std::isfinite(value)) continue;
      low = std::min(low, value);
      high = std::max(high, value);
    }
    const auto y_of = [&](double value) {
      const double share = high > low ? (value - low) / (high - low) : 0.5;
      return lane->max.y - 3 - static_cast<float>(share) * (lane->size().y - 6);
    };
    list_.AddRectFilled({left_, std::round(y_of(0))}, {right_, std::round(y_of(0)) + 1}, colour::card);
    for (std::size_t tick = 0; tick <= values.size(); ++tick) {
      if (tick > 0 && tick + 1 < values.size() && values[tick - 1] == values[tick] &&
          values[tick] == values[tick + 1])
        continue;
      if (tick < values.size() && std::isfinite(values[tick])) {
        list_.PathLineTo({left_ + pitch_ * (static_cast<float>(tick) + 0.5F), y_of(values[tick])});
      } else {
        list_.PathStroke(colour::of_state(3), 0, 1.5F);
      }
    }
    const std::string now = to_string(Value{static_cast<float>(std::round(values[shown_] * 100) / 100)});
    if (width_of(name) + width_of(now) < em(5.8F)) {
      draw_text({left_ - 6 - width_of(now), std::round(lane->centre().y - em(0.5F))}, colour::of_state(3),
                now);
    }
  }

  const LiveView& live_;
  const Recorder& ticks_;
  const StateTree& tree_;
  std::vector<State> states_;
  ImDrawList& list_;
  float left_;
  float right_;
  float pitch_;
  std::size_t shown_;
};

/// The nearest tick before or after the one on show in which a transition fired.
std::optional<std::size_t> nearest_change(const LiveView& live, bool later) {
  const Recorder& ticks = live.recorder();
  for (std::size_t tick = live.picked().value_or(ticks.size()); later ? ++tick < ticks.size() : tick-- > 0;) {
    if (!ticks[tick].transitions().empty()) return tick;
  }
  return {};
}

}  // namespace

void show_timeline_buttons(PanelContext& context) {
  const std::size_t count = context.live.recorder().size();
  if (count == 0) return;
  const std::size_t shown = context.live.picked().value_or(count - 1);
  const auto offer = [&](const char* name, const char* tip, std::optional<std::size_t> tick) {
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    if (button(name, tip, tick.has_value())) pick(context, *tick);
  };
  offer("<<", "The transition before", nearest_change(context.live, false));
  offer("<", "The tick before", shown > 0 ? std::optional{shown - 1} : std::nullopt);
  offer(">", "The tick after", shown + 1 < count ? std::optional{shown + 1} : std::nullopt);
  offer(">>", "The transition after", nearest_change(context.live, true));
  if (!context.live.picked()) return;
  ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
  if (button("Now", "Follow the controller again")) context.live.pick({});
}

void show_timeline(PanelContext& context) {
  if (context.live.recorder().empty()) {
    hint(context.player != nullptr
             ? "Play or step to record ticks. Then click one to see why it went as it did."
             : "No tick has been recorded yet.");
    return;
  }
  ImGui::BeginChild("lanes");
  const Point corner = point(ImGui::GetCursorScreenPos());
  const float width = std::max(ImGui::GetContentRegionAvail().x, 1.F);
  Lanes lanes{context.live};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2});
  lanes.show_all();
  const float bottom = std::max(ImGui::GetCursorScreenPos().y - 2, corner.y + 1);
  lanes.show_cursor(corner.y, bottom);
  ImGui::SetCursorScreenPos(im(corner));
  ImGui::InvisibleButton("pick", {width, bottom - corner.y});
  if (ImGui::IsItemActive()) pick(context, lanes.tick_at(ImGui::GetIO().MousePos.x));
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace flinch::ui
