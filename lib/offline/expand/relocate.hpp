#pragma once

#include <cstddef>
#include <cstdint>

#include "flinch/model.hpp"

namespace flinch::detail {

/// How much a model holds.
struct Weight {
  std::size_t parts = 0;
  std::size_t bytes = 0;
};

/// Moves each of the model's places on by `shift`, and puts each of its texts in `scope`.
Weight relocate(Model& model, std::uint32_t shift, std::uint32_t scope);

}  // namespace flinch::detail
