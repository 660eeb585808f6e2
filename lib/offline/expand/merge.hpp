#pragma once

#include "flinch/model.hpp"

/// Lays a variant's keys over those that it inherits. Each takes from `later`, and keeps the name of
/// `earlier`.
namespace flinch::detail {

/// Objects merge by key. Anything else replaces.
void merge(Json& earlier, const Json& later);

void merge(model::Constant& earlier, model::Constant& later);
void merge(model::Parameter& earlier, model::Parameter& later);
void merge(model::Decision& earlier, model::Decision& later);
void merge(model::Message& earlier, model::Message& later);
void merge(model::Clip& earlier, model::Clip& later);
void merge(model::Reaction& earlier, model::Reaction& later);
/// All but its children, and what it includes.
void merge(model::State& earlier, model::State& later);

}  // namespace flinch::detail
