// From the targets that were chosen in a layer to all the states that each agent exits and enters.

/// From the bottom up: whoever enters a state enters its inactive ancestors. It leaves in each parent's
/// `exited`, for `descend`, those who are bound for a child.
HWY_NOINLINE void climb(const Columns& columns, Block& block, const LayerPlan& layer, Lookahead& ahead) {
  const Planes planes{block};
  const IndexSet touched = block.set(columns.layout.touched);
  const StatePlan* const states = columns.states.data();
  const std::uint32_t root = layer.root;
  for (std::uint32_t index = touched.last(layer.end, root); index > root; index = touched.last(index, root)) {
    ahead.step();
    const StatePlan& state = states[index];
    const StateIndex parent = state.parent;
    Bits entered = planes[state.entered()];
    if (state.end != index + 1) {
      entered = entered | without(planes[state.exited()], planes[state.active]);
      planes.set(state.entered(), entered);
    }
    planes.add(states[parent].exited(), entered);
    touched.add(parent);
  }
}

/// From the top down, finds who exits each state and completes what they enter.
HWY_NOINLINE void descend(const Columns& columns, Block& block, const LayerPlan& layer, Lookahead& ahead) {
  const Planes planes{block};
  const IndexSet touched = block.set(columns.layout.touched);
  const std::uint64_t* const touched_words = block.words(columns.layout.touched);
  const std::uint64_t* const occupied_words = block.words(columns.layout.occupied);
  const StatePlan* const states = columns.states.data();
  // By depth: who leaves whatever child of the ancestor there is active.
  std::array<Bits, limits::nesting + 1> leaving;
  leaving[0] = states[layer.root].parallel ? Bits::none() : planes[states[layer.root].exited()];
  planes.set(states[layer.root].exited(), Bits::none());

  const std::uint32_t end = layer.end;
  for (std::uint32_t index = layer.root + 1U; index < end; ++index) {
    const std::uint64_t rest = (touched_words[index / 64] | occupied_words[index / 64]) >> (index % 64);
    if ((rest & 1U) == 0) {
      index = rest == 0 ? index | 63U : index + static_cast<std::uint32_t>(std::countr_zero(rest)) - 1;
      continue;
    }
    ahead.step();
    const StatePlan& state = states[index];
    Bits exited = leaving[state.depth - 1U] & planes[state.active];
    if (HWY_UNLIKELY(state.is_region)) {
      exited = exited | (planes[state.entered()] & planes[state.active]);
      planes.add(state.entered(), planes[states[state.parent].entered()]);
    }
    if (state.end == index + 1) {
      if (!exited.any()) continue;
    } else if (state.parallel) {
      leaving[state.depth] = exited;
      if (planes[state.entered()].any()) {
        for (std::uint32_t region = index + 1; region < state.end; region = states[region].end)
          touched.add(region);
      }
    } else {
      const Bits directed = planes[state.exited()];
      leaving[state.depth] = exited | directed;
      if (const Bits rest_of_them = without(planes[state.entered()], directed); rest_of_them.any()) {
        touched.add(state.initial);
        planes.add(states[state.initial].entered(), rest_of_them);
      }
    }
    planes.set(state.exited(), exited);
    touched.add(index);
  }
}
