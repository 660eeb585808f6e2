// The weights of a blend's points. Each function fills a row of `weights` for each point, as declared.

/// Less than this is what rounding has left of 0.
inline constexpr float least_weight = 1e-5F;

template <class Batch>
FLINCH_INLINE void weigh_line(const Program& program, const Batch& batch, const MotionNode& blend,
                              Row<float, Batch>* weights) {
  const Row<float, Batch> x = values_of(program, batch, blend.by_x);
  const MotionNode* points = &program.motions[blend.points.begin];
  const auto order = program.lists[blend.order];
  Row<float, Batch> reached;
  reached.fill(1);
  for (std::size_t next = 1; next < order.size(); ++next) {
    const float from = points[order[next - 1]].x;
    const float gap = points[order[next]].x - from;
    Row<float, Batch>& weight = weights[order[next - 1]];
    for (std::size_t i = 0; i < Batch::width; ++i) {
      const float beyond = limited((x[i] - from) / gap, 0.F, 1.F);
      weight[i] = reached[i] - beyond;
      reached[i] = beyond;
    }
  }
  weights[order.back()] = reached;
}

template <class Batch>
void scale_to_one(std::span<Row<float, Batch>> weights) {
  Row<float, Batch> sum{};
  for (const Row<float, Batch>& weight : weights) {
    for (std::size_t i = 0; i < Batch::width; ++i) sum[i] += weight[i];
  }
  for (Row<float, Batch>& weight : weights) {
    for (std::size_t i = 0; i < Batch::width; ++i) weight[i] /= sum[i] > 0 ? sum[i] : 1;
  }
}

/// Gradient bands, in Cartesian or in polar coordinates.
template <class Batch>
void weigh_bands(const Program& program, const Batch& batch, const MotionNode& blend,
                 Row<float, Batch>* weights) {
  const bool is_polar = blend.kind == MotionNode::Kind::polar;
  Row<float, Batch> x = finite_values_of(program, batch, blend.by_x);
  Row<float, Batch> y = finite_values_of(program, batch, blend.by_y);
  if (is_polar) {
    for (std::size_t i = 0; i < Batch::width; ++i) {
      const float radius = std::sqrt(x[i] * x[i] + y[i] * y[i]);
      y[i] = angle_of(x[i], y[i]);
      x[i] = radius;
    }
  }
  const std::uint32_t count = blend.points.size();
  for (std::uint32_t index = 0; index < count; ++index) {
    const MotionNode point = program.motions[blend.points.begin + index];
    Row<float, Batch> u;
    Row<float, Batch> v;
    Row<float, Batch> least;
    for (std::size_t i = 0; i < Batch::width; ++i) {
      const float turn = point.radius > 0 && x[i] > 0 ? turn_between(point.angle, y[i]) : 0;
      u[i] = x[i] - (is_polar ? point.radius : point.x);
      v[i] = is_polar ? turn : y[i] - point.y;
      least[i] = count == 1 ? 1 : largest_input;
    }
    const std::uint32_t first = blend.bands + index * (count - 1);
    for (const Band band : program.bands[Range{first, first + count - 1}]) {
      for (std::size_t i = 0; i < Batch::width; ++i) {
        const float influence =
            1 - (u[i] * band.along + v[i] * band.across + std::fabs(v[i]) * band.opposite);
        least[i] = influence < least[i] ? influence : least[i];
      }
    }
    for (std::size_t i = 0; i < Batch::width; ++i)
      weights[index][i] = least[i] >= least_weight ? least[i] : 0;
  }
  scale_to_one<Batch>({weights, count});
}

template <class Batch>
void weigh_directions(const Program& program, const Batch& batch, const MotionNode& blend,
                      Row<float, Batch>* weights) {
  const Row<float, Batch> x = finite_values_of(program, batch, blend.by_x);
  const Row<float, Batch> y = finite_values_of(program, batch, blend.by_y);
  const auto points = program.motions[blend.points];
  const auto order = program.lists[blend.order];
  std::fill_n(weights, points.size(), Row<float, Batch>{});
  Row<float, Batch> is_outside;
  is_outside.fill(1);
  std::size_t wide = order.size();
  for (std::size_t sector = 0; sector < order.size(); ++sector) {
    const std::uint32_t next = order[(sector + 1) % order.size()];
    const MotionNode a = points[order[sector]];
    const MotionNode b = points[next];
    const float area = a.area;
    if (area <= 0) wide = sector;
    if (area <= 0) continue;
    for (std::size_t i = 0; i < Batch::width; ++i) {
      const float past_a = a.x * y[i] - a.y * x[i];
      const float short_of_b = x[i] * b.y - y[i] * b.x;
      const bool is_inside = (past_a >= 0) & (short_of_b > 0);
      weights[order[sector]][i] += is_inside ? limited(short_of_b / area, 0.F, 1e30F) : 0;
      weights[next][i] += is_inside ? limited(past_a / area, 0.F, 1e30F) : 0;
      is_outside[i] = is_inside ? 0 : is_outside[i];
    }
  }
  if (wide != order.size()) {
    const std::uint32_t next = order[(wide + 1) % order.size()];
    const MotionNode a = points[order[wide]];
    const MotionNode b = points[next];
    for (std::size_t i = 0; i < Batch::width; ++i) {
      const float along_a = (x[i] * a.x + y[i] * a.y) / a.radius;
      const float along_b = (x[i] * b.x + y[i] * b.y) / b.radius;
      weights[order[wide]][i] +=
          along_a >= along_b ? is_outside[i] * limited(along_a / a.radius, 0.F, 1.F) : 0;
      weights[next][i] += along_a < along_b ? is_outside[i] * limited(along_b / b.radius, 0.F, 1.F) : 0;
    }
  }
  Row<float, Batch> rest;
  rest.fill(1);
  for (const std::uint32_t index : order) {
    for (std::size_t i = 0; i < Batch::width; ++i) rest[i] -= weights[index][i];
  }
  const bool has_origin = order.size() != points.size();
  for (std::size_t index = 0; index < points.size(); ++index) {
    const float share =
        has_origin ? (points[index].radius == 0 ? 1.F : 0.F) : 1.F / static_cast<float>(points.size());
    for (std::size_t i = 0; i < Batch::width; ++i) {
      const float weight = weights[index][i] + (rest[i] > 0 ? rest[i] * share : 0);
      weights[index][i] = weight >= least_weight ? weight : 0;
    }
  }
  scale_to_one<Batch>({weights, points.size()});
}

template <class Batch>
void weigh_directly(const Program& program, const Batch& batch, const MotionNode& blend,
                    Row<float, Batch>* weights) {
  for (std::uint32_t index = 0; index < blend.points.size(); ++index) {
    weights[index] = values_of(program, batch, program.motions[blend.points.begin + index].weight);
    for (float& weight : weights[index]) weight = limited(weight, 0.F, largest_input);
  }
  if (blend.normalize) scale_to_one<Batch>({weights, blend.points.size()});
}

/// The heaviest, and the first of equals, takes all the weight.
template <class Batch>
void keep_nearest(std::span<Row<float, Batch>> weights) {
  Row<float, Batch> most{};
  for (const Row<float, Batch>& weight : weights) {
    for (std::size_t i = 0; i < Batch::width; ++i) most[i] = weight[i] > most[i] ? weight[i] : most[i];
  }
  for (Row<float, Batch>& weight : weights) {
    for (std::size_t i = 0; i < Batch::width; ++i) {
      const bool wins = weight[i] == most[i] && most[i] > 0;
      weight[i] = wins ? 1 : 0;
      most[i] = wins ? 0 : most[i];
    }
  }
}

/// `weights` has room for the blend's points, and those of the blends in it.
template <class Batch, class Visit>
void visit_points(const Program& program, const Batch& batch, const MotionNode& blend,
                  const Row<float, Batch>& outer, Row<float, Batch>* weights, Visit& visit) {
  switch (blend.kind) {
    case MotionNode::Kind::linear: weigh_line(program, batch, blend, weights); break;
    case MotionNode::Kind::directional: weigh_directions(program, batch, blend, weights); break;
    case MotionNode::Kind::direct: weigh_directly(program, batch, blend, weights); break;
    default: weigh_bands(program, batch, blend, weights); break;
  }
  const std::uint32_t count = blend.points.size();
  if (blend.nearest) keep_nearest<Batch>({weights, count});
  for (std::uint32_t index = 0; index < count; ++index) {
    Row<float, Batch> weight;
    for (std::size_t i = 0; i < Batch::width; ++i) {
      const float product = weights[index][i] * outer[i];
      weight[i] = product < largest_input ? product : largest_input;
    }
    const MotionNode& point = program.motions[blend.points.begin + index];
    if (point.kind == MotionNode::Kind::leaf) {
      visit(blend.points.begin + index, point, weight);
    } else if (places_where(batch, [&](std::size_t i) { return weight[i] > 0; }) != 0) {
      visit_points(program, batch, point, weight, weights + count, visit);
    }
  }
}

/// Calls `visit(index, leaf, weights)` as declared, for at least each leaf that has any of `whole`.
template <class Batch, class Visit>
FLINCH_INLINE void for_each_leaf(const Program& program, const Batch& batch, std::uint32_t motion,
                                 const Row<float, Batch>& whole, Visit visit) {
  const MotionNode& root = program.motions[motion];
  if (root.kind == MotionNode::Kind::leaf) return visit(motion, root, whole);
  std::array<Row<float, Batch>, limits::blend_points> weights;
  visit_points(program, batch, root, whole, weights.data(), visit);
}
