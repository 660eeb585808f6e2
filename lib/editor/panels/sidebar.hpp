#pragma once

#include <array>
#include <optional>

#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

inline constexpr std::array parameter_types{ParameterType::boolean,     ParameterType::integer,
                                            ParameterType::real,        ParameterType::trigger,
                                            ParameterType::enumeration, ParameterType::id};

/// The parameters with their live values, the decisions, the reactions with their terms lit, and the
/// messages.
void show_sidebar(PanelContext& context);

/// The widget for any type but a trigger. Gives the new value. `values` are an enum's.
[[nodiscard]] std::optional<Value> value_input(ParameterType type, const Value& value,
                                               const std::vector<model::Text>& values = {});

}  // namespace flinch::ui
