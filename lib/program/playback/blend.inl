// The weights of a blend's points. Each function fills `weights` for each point, as declared.

/// Less than this is what rounding has left of 0.
inline constexpr float least_weight = 1e-5F;

template <class Test>
FLINCH_INLINE Floats only_for(const Test& test, const Floats& value) {
  return select(test, value, Floats{0});
}

template <class Batch>
FLINCH_INLINE void weigh_line(const Program& program, const Batch& batch, const MotionNode& blend,
                              Floats* weights) {
  const Floats x = values_of(program, batch, blend.by_x);
  const MotionNode* points = &program.motions[blend.points.begin];
  const auto order = program.lists[blend.order];
  std::uint32_t from = order.front();
  Floats reached = 1;
  for (const std::uint32_t to : order.subspan(1)) {
    const Floats beyond = limited((x - points[from].x) / (points[to].x - points[from].x), 0, 1);
    weights[std::exchange(from, to)] = reached - beyond;
    reached = beyond;
  }
  weights[from] = reached;
}

[[gnu::noinline]] inline void scale_to_one(std::span<Floats> weights) {
  Floats sum = 0;
  for (const Floats& weight : weights) sum = sum + weight;
  sum = select(sum > 0, sum, Floats{1});
  for (Floats& weight : weights) weight = weight / sum;
}

/// Gradient bands, in Cartesian or in polar coordinates.
[[gnu::noinline]] inline void weigh_bands(const Program& program, const MotionNode& blend, Floats x, Floats y,
                                          Floats* weights) {
  const bool is_polar = blend.kind == MotionNode::Kind::polar;
  if (is_polar) {
    const Floats radius = for_each_place([](float a, float b) { return std::sqrt(a * a + b * b); }, x, y);
    y = for_each_place([](float a, float b) { return angle_of(a, b); }, x, y);
    x = radius;
  }
  const std::uint32_t count = blend.points.size();
  for (std::uint32_t index = 0; index < count; ++index) {
    const MotionNode& point = program.motions[blend.points.begin + index];
    const auto turn = [](float from, float to) { return turn_between(from, to); };
    const Floats u = x - (is_polar ? point.radius : point.x);
    const Floats v = !is_polar          ? y - point.y
                     : point.radius > 0 ? only_for(x > 0, for_each_place(turn, point.angle, y))
                                        : Floats{0};
    const Floats apart = greater_of(v, Floats{0} - v);
    Floats least = count == 1 ? 1 : largest_input;
    const std::uint32_t first = blend.bands + index * (count - 1);
    for (const Band& band : program.bands[Range{first, first + count - 1}])
      least = lesser_of(Floats{1} - (u * band.along + v * band.across + apart * band.opposite), least);
    weights[index] = only_for(least >= least_weight, least);
  }
  scale_to_one({weights, count});
}

[[gnu::noinline]] inline void weigh_directions(const Program& program, const MotionNode& blend,
                                               const Floats& x, const Floats& y, Floats* weights) {
  const auto points = program.motions[blend.points];
  const auto order = program.lists[blend.order];
  const auto next_of = [&](std::size_t sector) { return order[sector + 1 == order.size() ? 0 : sector + 1]; };
  const auto add = [&](std::uint32_t point, Places places, const Floats& weight, float most) {
    weights[point] = weights[point] + only_for(places, limited(weight, 0, most));
  };
  for (Floats& weight : std::span{weights, points.size()}) weight = 0;
  Places outside = all_places;
  std::size_t gap = order.size();
  for (std::size_t sector = 0; sector < order.size(); ++sector) {
    const MotionNode& a = points[order[sector]];
    const MotionNode& b = points[next_of(sector)];
    if (a.area <= 0) gap = sector;
    if (a.area <= 0) continue;
    const Floats past_a = y * a.x - x * a.y;
    const Floats short_of_b = x * b.y - y * b.x;
    const Places has_begun = past_a >= 0;
    const Places inside = has_begun & Places{short_of_b > 0};
    if (inside == 0) continue;
    add(order[sector], inside, short_of_b / a.area, 1e30F);
    add(next_of(sector), inside, past_a / a.area, 1e30F);
    outside &= ~inside;
  }
  if (gap != order.size()) {
    const MotionNode& a = points[order[gap]];
    const MotionNode& b = points[next_of(gap)];
    const Floats along_a = (x * a.x + y * a.y) / a.radius;
    const Floats along_b = (x * b.x + y * b.y) / b.radius;
    add(order[gap], outside & Places{along_a >= along_b}, along_a / a.radius, 1);
    add(next_of(gap), outside & Places{along_a < along_b}, along_b / b.radius, 1);
  }
  Floats rest = 1;
  for (const std::uint32_t index : order) rest = rest - weights[index];
  rest = greater_of(rest, Floats{0});
  const bool has_origin = order.size() != points.size();
  for (std::size_t index = 0; index < points.size(); ++index) {
    const float share =
        has_origin ? (points[index].radius == 0 ? 1.F : 0.F) : 1.F / static_cast<float>(points.size());
    const Floats weight = weights[index] + rest * share;
    weights[index] = only_for(weight >= least_weight, weight);
  }
  scale_to_one({weights, points.size()});
}

inline void weigh_plane(const Program& program, const MotionNode& blend, const Floats& x, const Floats& y,
                        Floats* weights) {
  blend.kind == MotionNode::Kind::directional ? weigh_directions(program, blend, x, y, weights)
                                              : weigh_bands(program, blend, x, y, weights);
}

template <class Batch>
FLINCH_INLINE void weigh_directly(const Program& program, const Batch& batch, const MotionNode& blend,
                                  Floats* weights) {
  for (std::uint32_t index = 0; index < blend.points.size(); ++index) {
    const Operand& weight = program.motions[blend.points.begin + index].weight;
    weights[index] = limited(values_of(program, batch, weight), 0, largest_input);
  }
  if (blend.normalize) scale_to_one({weights, blend.points.size()});
}

/// The heaviest, and the first of equals, takes all the weight.
[[gnu::noinline]] inline void keep_nearest(std::span<Floats> weights) {
  Floats most = 0;
  for (const Floats& weight : weights) most = greater_of(weight, most);
  Places open = most > 0;
  for (Floats& weight : weights) {
    const Places wins = open & equal(weight, most);
    weight = only_for(wins, 1);
    open &= ~wins;
  }
}

template <class Batch>
[[gnu::noinline]] void weigh(const Program& program, const Batch& batch, const MotionNode& blend,
                             Floats* weights) {
  if (blend.kind == MotionNode::Kind::linear) {
    weigh_line(program, batch, blend, weights);
  } else if (blend.kind == MotionNode::Kind::direct) {
    weigh_directly(program, batch, blend, weights);
  } else {
    const Floats x = finite_values_of(program, batch, blend.by_x);
    const Floats y = finite_values_of(program, batch, blend.by_y);
    batch.plane_weigher(program)(program, blend, x, y, weights);
  }
  if (blend.nearest) keep_nearest({weights, blend.points.size()});
}

/// Calls `visit(index, leaf, weight)` as declared, for at least each leaf that has any of `whole`.
template <class Batch, class Visit>
FLINCH_INLINE void for_each_leaf(const Program& program, const Batch& batch, std::uint32_t motion,
                                 const Floats& whole, const Visit& visit) {
  // A stack, which grows downwards, of the motions that are still to come.
  std::array<std::uint32_t, limits::blend_points> indices;
  // GCC would compile the constructor of a `std::array` for the wrong instruction set.
  Floats weights[limits::blend_points];
  std::size_t top = limits::blend_points;
  for (Floats weight = whole;; motion = indices[top], weight = weights[top++]) {
    const MotionNode& node = program.motions[motion];
    if (node.kind == MotionNode::Kind::leaf) {
      visit(motion, node, weight);
    } else if ((batch.places() & Places{weight > 0}) != 0) {
      const std::uint32_t count = node.points.size();
      top -= count;
      Floats* const points = weights + top;
      weigh(program, batch.numbers(), node, points);
      for (std::uint32_t place = 0; place < count; ++place) {
        indices[top + place] = node.points.begin + place;
        points[place] = lesser_of(points[place] * weight, Floats{largest_input});
      }
    }
    if (top == limits::blend_points) return;
  }
}
