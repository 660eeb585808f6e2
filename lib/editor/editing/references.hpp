#pragma once

#include <functional>
#include <optional>
#include <string>

#include "flinch/model.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::ui {

/// A name that stands in a condition or an effect.
struct Mention {
  enum class Kind : std::uint8_t { value, state, function };

  Kind kind = Kind::value;
  const syntax::Operand* operand = nullptr;
};

/// Gives the spelling, quotes and all, to put in a mention's place, or nothing to leave it.
using Respell = std::function<std::optional<std::string>(const Mention&)>;

/// Offers every mention in the model. The rest of each text stays as it was written, and so does all of a
/// text that does not parse.
void respell_mentions(Model& model, const Respell& respell);

/// Visits the layers and states in tree order.
void for_each_state(Model& model, const std::function<void(model::State&)>& visit);

}  // namespace flinch::ui
