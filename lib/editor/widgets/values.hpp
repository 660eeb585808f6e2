#pragma once

#include <array>
#include <optional>
#include <vector>

#include "flinch/model.hpp"

/// Widgets for the values that a model holds.
namespace flinch::ui {

inline constexpr std::array parameter_types{ParameterType::boolean,     ParameterType::integer,
                                            ParameterType::real,        ParameterType::trigger,
                                            ParameterType::enumeration, ParameterType::id};

/// 0 or false, as that type. Not for an enum.
[[nodiscard]] Value value_of_type(ParameterType type, double number);

/// The widget for any type but a trigger. Gives the new value. `values` are an enum's.
[[nodiscard]] std::optional<Value> value_input(ParameterType type, const Value& value,
                                               const std::vector<model::Text>& values = {});

/// A check box or a slider for a constant's value, which keeps its unit. True if it has changed the value.
/// For the name of another constant, it only shows that.
bool constant_input(Json& value);

/// A whole number is written without a fraction.
[[nodiscard]] Json number_json(double number);

}  // namespace flinch::ui
