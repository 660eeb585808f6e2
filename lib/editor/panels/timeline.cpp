#include "editor/panels/timeline.hpp"

#include <set>

#include "editor/editing/names.hpp"
#include "editor/graph/cards.hpp"
#include "editor/live/player.hpp"
#include "editor/widgets/widgets.hpp"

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
        ticks_(live.timeline().ticks),
        tree_(live.running_tree()),
        states_(live.controller()->definition().states()),
        list_(*ImGui::GetWindowDrawList()),
        left_(ImGui::GetCursorScreenPos().x + em(6.5F)),
        right_(std::max(ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x, left_ + 1)),
        pitch_(std::min((right_ - left_) / static_cast<float>(ticks_.size()), em(2))),
        shown_(live.picked().value_or(ticks_.size() - 1)) {}

  [[nodiscard]] float x_of(std::size_t tick) const {
    return std::round(left_ + pitch_ * static_cast<float>(tick));
  }
  /// A tick is seldom a pixel wide, so near where a mark or a state begins in the lane under the mouse, it is
  /// that.
  [[nodiscard]] std::size_t tick_under_mouse() const {
    const float x = mouse_on_screen().x;
    if (nearest_start_) return *nearest_start_;
    return std::min(static_cast<std::size_t>(std::max(x - left_, 0.F) / pitch_), ticks_.size() - 1);
  }

  void show_all() {
    for (StateIndex root = 0; root < tree_.size(); ++root) {
      const bool region = tree_.is_layer(root) || tree_[tree_[root].parent].state->parallel;
      if (region && !tree_[root].state->parallel) show_states(root);
    }
    show_playback();
    const Model& model = live_.controller()->definition().model();
    const std::vector<Parameter> parameters = live_.controller()->definition().parameters();
    const auto each_parameter = [&](ParameterType type, const auto& show) {
      for (const Parameter parameter : parameters) {
        const model::Parameter& declared = model.parameters[index_hint(parameter)];
        if (declared.type == type)
          show(declared.name.text,
               [&](std::size_t tick) { return to_number(ticks_[tick].value(parameter)); });
      }
    };
    const auto plot = [&](const std::string& name, const auto& read) { show_plot(name, read); };
    each_parameter(ParameterType::trigger, [&](const std::string& name, const auto& read) {
      show_marks(name, colour::hue(4), read);
    });
    for (const Reaction reaction : live_.controller()->definition().reactions()) {
      show_marks(model.reactions[index_hint(reaction)].name.text, colour::active,
                 [&](std::size_t tick) { return ticks_[tick].is_reacting(reaction) ? 1. : 0.; });
    }
    each_parameter(ParameterType::real, plot);
    each_parameter(ParameterType::integer, plot);
    each_parameter(ParameterType::boolean, [&](const std::string& name, const auto& read) {
      show_marks(name, colour::hue(0), read);
    });
  }

  /// Across all lanes: where there was a rewind or an edit, and the tick on show.
  void show_lines(float top, float bottom) const {
    const auto is_break = [&](std::size_t tick) { return ticks_[tick].gap() != RecordedTick::Gap::none; };
    for (std::size_t tick = 0; tick < ticks_.size(); ++tick) {
      if (!is_break(tick) || (tick > 0 && is_break(tick - 1))) continue;
      const bool is_edit = ticks_[tick].gap() == RecordedTick::Gap::reload;
      const Box line{{x_of(tick), top}, {x_of(tick) + 1, bottom}};
      fill_box(line, is_edit ? colour::selected : colour::warning);
      if (ImGui::IsWindowHovered() && line.grown(2).contains(mouse_on_screen()))
        ImGui::SetTooltip(is_edit ? "An edit" : "A rewind");
    }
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
  void for_runs(const Box& lane, const Get& get, const Draw& draw) {
    std::size_t start = 0;
    auto value = get(start);
    for (std::size_t tick = 1; tick <= ticks_.size(); ++tick) {
      const auto next = tick < ticks_.size() ? get(tick) : value;
      if (tick < ticks_.size() && next == value) continue;
      draw(Box{{x_of(start), lane.min.y}, {std::max(x_of(tick) - 1, x_of(start) + 2), lane.max.y}}, value);
      const float reach = nearest_start_ ? std::abs(x_of(*nearest_start_) - mouse_on_screen().x) : 5;
      if (value && lane.contains(mouse_on_screen()) && std::abs(x_of(start) - mouse_on_screen().x) < reach)
        nearest_start_ = start;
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
      const ImU32 hue = colour::hue(hue_of(tree_[*state].state->name.text));
      list_.AddRectFilled(im(box.min), im(box.max), colour::mix(colour::card, hue, 0.5F));
      const std::string& name = tree_[*state].state->name.text;
      if (width_of(name) + 6 <= box.size().x)
        draw_text(box.min + Point{4, std::round(em(0.2F))}, colour::text, name);
      if (box.contains(mouse_on_screen())) tooltip(tree_[*state].path);
    });
  }

  /// A lane for each layer that has played, and one for each event.
  void show_playback() {
    std::vector<State> layers;
    std::set<std::string> events;
    for (const TickPlayback& tick : live_.timeline().playback) {
      events.insert(tick.events.begin(), tick.events.end());
      for (const TickPlayback::Shown& shown : tick.shown) {
        if (std::ranges::find(layers, shown.layer) == layers.end()) layers.push_back(shown.layer);
      }
    }
    for (const State layer : layers) show_clips(layer);
    for (const std::string& event : events) {
      show_marks(event, colour::hue(hue_of(event)), [&](std::size_t tick) {
        return static_cast<double>(std::ranges::count(live_.timeline().playback_of(tick).events, event));
      });
    }
  }

  [[nodiscard]] std::string name_of_layer(State layer) const {
    const auto found = std::ranges::find(states_, layer);
    return found != states_.end() ? tree_[static_cast<StateIndex>(found - states_.begin())].path : "";
  }

  /// Each clip has the share of the lane's height that it has of the weight, so a fade shows as a slope.
  void show_clips(State layer) {
    const auto lane = begin_lane(name_of_layer(layer) + " plays", em(1.4F));
    if (!lane) return;
    const auto heaviest = [&](std::size_t tick) {
      const TickPlayback::Shown* best = nullptr;
      for (const TickPlayback::Shown& shown : live_.timeline().playback_of(tick).shown) {
        if (shown.layer == layer && (best == nullptr || shown.weight > best->weight)) best = &shown;
      }
      return best != nullptr ? std::optional<std::string_view>{best->clip} : std::nullopt;
    };
    for (std::size_t tick = 0; tick < ticks_.size(); ++tick) {
      const Box column{{x_of(tick), lane->min.y}, {x_of(tick + 1), lane->max.y}};
      if (column.size().x <= 0) continue;
      float bottom = column.max.y;
      std::string tip;
      for (const TickPlayback::Shown& shown : live_.timeline().playback_of(tick).shown) {
        if (shown.layer != layer) continue;
        const float top = std::max(bottom - shown.weight * column.size().y, column.min.y);
        fill_box({{column.min.x, std::round(top)}, {column.max.x, std::round(bottom)}},
                 colour::mix(colour::card, colour::hue(hue_of(shown.clip)), shown.is_fading ? 0.7F : 0.35F));
        bottom = top;
        if (column.contains(mouse_on_screen()))
          tip += (tip.empty() ? shown.is_fading ? "Fading: " : "" : ", ") + shown.clip + ' ' +
                 std::to_string(std::lround(shown.weight * 100)) + '%';
      }
      if (mouse_on_screen().x < column.max.x) tooltip(tip);
    }
    for_runs(*lane, heaviest, [&](const Box& box, std::optional<std::string_view> clip) {
      // Two clips may have one colour.
      fill_box({box.min, {box.min.x + 1, box.max.y}}, colour::card);
      if (clip && width_of(*clip) + 6 <= box.size().x)
        draw_text(box.min + Point{4, std::round(em(0.2F))}, colour::text, *clip);
    });
  }

  void show_marks(std::string_view name, ImU32 ink, const Read& read) {
    const auto lane = begin_lane(name, em(1));
    if (!lane) return;
    const auto is_set = [&](std::size_t tick) { return read(tick) != 0; };
    for_runs(*lane, is_set, [&](const Box& box, bool value) {
      if (value) list_.AddRectFilled(im(box.min + Point{0, 3}), im(box.max - Point{0, 3}), ink);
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
        stroke_path(colour::hue(3), 1.5F);
      }
    }
    const std::string now = to_string(Value{static_cast<float>(std::round(values[shown_] * 100) / 100)});
    if (width_of(name) + width_of(now) < em(5.8F)) {
      draw_text({left_ - 6 - width_of(now), std::round(lane->centre().y - em(0.5F))}, colour::hue(3), now);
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
  std::optional<std::size_t> nearest_start_;
};

/// Whether a transition fired in that tick, or a trigger had just been set.
bool is_eventful(const Recorder& ticks, std::size_t index) {
  const RecordedTick tick = ticks[index];
  const std::vector<model::Parameter>& parameters = tick.definition().model().parameters;
  return !tick.transitions().empty() ||
         std::ranges::any_of(parameters, [&](const model::Parameter& parameter) {
           return parameter.type == ParameterType::trigger &&
                  tick.value(parameter.name.text) == Value{true} &&
                  (index == 0 || ticks[index - 1].value(parameter.name.text) != Value{true});
         });
}

void pick_eventful(PanelContext& context, bool later) {
  const Recorder& ticks = context.live.timeline().ticks;
  for (std::size_t tick = context.live.picked().value_or(ticks.size());
       later ? ++tick < ticks.size() : tick-- > 0;) {
    if (is_eventful(ticks, tick)) return pick(context, tick);
  }
}

}  // namespace

void show_timeline_buttons(PanelContext& context) {
  const std::size_t count = context.live.tick_count();
  if (count == 0) return;
  const std::size_t shown = context.live.picked().value_or(count - 1);
  const auto offer = [&](const char* name, const char* tip, bool enabled) {
    ImGui::SameLine(0, 2);
    return button(name, tip, enabled);
  };
  if (offer("<<", "The transition or the trigger before", shown > 0)) pick_eventful(context, false);
  if (offer("<", "The tick before", shown > 0)) pick(context, shown - 1);
  if (offer(">", "The tick after", shown + 1 < count)) pick(context, shown + 1);
  if (offer(">>", "The transition or the trigger after", shown + 1 < count)) pick_eventful(context, true);
  if (offer("Now", "Follow the controller again", context.live.picked().has_value())) context.live.pick({});
}

void show_timeline(PanelContext& context) {
  if (context.live.tick_count() == 0) {
    hint(context.player != nullptr
             ? "Play or step to record ticks. Then click one to see why it went as it did."
         : context.live.controller() != nullptr ? "No tick has been recorded yet."
                                                : "This file is not running.");
    return;
  }
  ImGui::BeginChild("lanes");
  const Point corner = point(ImGui::GetCursorScreenPos());
  const float width = std::max(ImGui::GetContentRegionAvail().x, 1.F);
  Lanes lanes{context.live};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2});
  lanes.show_all();
  const float bottom = std::max(ImGui::GetCursorScreenPos().y - 2, corner.y + 1);
  lanes.show_lines(corner.y, bottom);
  ImGui::SetCursorScreenPos(im(corner));
  ImGui::InvisibleButton("pick", {width, bottom - corner.y});
  if (ImGui::IsItemActive()) pick(context, lanes.tick_under_mouse());
  ImGui::PopStyleVar();
  ImGui::EndChild();
}

}  // namespace flinch::ui
