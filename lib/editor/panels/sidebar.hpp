#pragma once

#include <array>
#include <optional>

#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

inline constexpr std::array parameter_types{ParameterType::boolean, ParameterType::integer,
                                            ParameterType::real, ParameterType::trigger};

/// The parameters with their live values, the decisions, the reactions with their terms lit, and the
/// messages.
void show_sidebar(PanelContext& context);

/// The widget for a bool, an int or a float. Gives the new value.
[[nodiscard]] std::optional<Value> value_input(ParameterType type, const Value& value);

[[nodiscard]] double to_number(const Value& value);

}  // namespace flinch::ui
