#pragma once

#include <vector>

#include "flinch/model.hpp"

namespace flinch::test {

struct Vector {
  double x = 0;
  double y = 0;
};

/// The weights of a blend that has places, by the manual's formulas and the standard library's maths.
[[nodiscard]] std::vector<double> reference_weights(model::Blend blend, const std::vector<Vector>& points,
                                                    Vector input);

}  // namespace flinch::test
