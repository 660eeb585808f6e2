#pragma once

#include "flinch/fwd.hpp"

/// The C++ that definition files can name. None of it decides when anything happens.
namespace demo {

void bind_movement(flinch::Registry& registry);
void bind_encounters(flinch::Registry& registry);
void bind_flow(flinch::Registry& registry);

}  // namespace demo
