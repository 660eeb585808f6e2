// Time: ages that count up in binary across planes, and how long ago a stamp was.

/// Adds one to every age. A moment too old for its age goes to the stamp's column.
void grow_older(const Frame& frame, Block& block, std::uint32_t index) {
  const Stamp stamp = frame.layout.stamps[index];
  const Planes planes{block};
  const Lanes restarted = planes[stamp.restarted];
  Lanes carry = either(planes[stamp.recent], restarted);
  if (!any(carry)) return;
  planes.set(stamp.recent, carry);
  planes.set(stamp.restarted, {});
  for (Plane plane = stamp.ages; plane < stamp.ages + age_bits * plane_bytes; plane += plane_bytes) {
    const Lanes digit = without(planes[plane], restarted);
    planes.set(plane, just_one(digit, carry));
    carry = both(carry, digit);
  }
  if (!any(carry)) return;

  planes.remove(stamp.recent, carry);
  const std::int64_t moment = frame.clock.at(block.ticks - oldest_age - 1);
  auto* times = block.at<std::int64_t>(stamp.times);
  for_each_eight(carry.stored(), [=](Lane first, std::uint64_t bits) HWY_ATTR {
    const hn::ScalableTag<std::int64_t> tag;
    for (std::size_t lane = 0; lane < 8; lane += vector_words)
      hn::Store(hn::IfThenElse(mask_of(tag, bits >> lane), hn::Set(tag, moment),
                               hn::Load(tag, times + first + lane)),
                tag, times + first + lane);
  });
  std::int64_t& newest = block.at<std::int64_t>(frame.layout.newest)[index];
  newest = std::max(newest, moment);
}

/// Brings a block to the clock's latest tick.
void grow_older(const Frame& frame, Block& block) {
  block.ticks = frame.clock.ticks;
  for (std::uint32_t stamp = BlockLayout::origin + 1; stamp < frame.layout.stamps.count(); ++stamp)
    grow_older(frame, block, stamp);
}

/// Those of `who` whose entry in `times` is not after `latest`.
HWY_NOINLINE Lanes not_after(const std::int64_t* times, std::int64_t latest, const Lanes& who) {
  const hn::ScalableTag<std::int64_t> tag;
  LaneSet result = who.stored();
  for (std::size_t word = 0; word < plane_words; ++word) {
    if (result.words[word] == 0) continue;
    std::uint64_t later = 0;
    HWY_UNROLL(4)
    for (std::size_t lane = 0; lane < 64; lane += vector_words) {
      later |= bits_of(tag, hn::Gt(hn::Load(tag, times + word * 64 + lane), hn::Set(tag, latest))) << lane;
    }
    result.words[word] &= ~later;
  }
  return Lanes::load(result.words);
}

/// Those of `who` that meet a timing whose interval is a parameter.
HWY_NOINLINE Lanes timed_one_by_one(const Frame& frame, Block& block, const Timing& timing,
                                    const Lanes& who) {
  LaneSet result = who.stored();
  for_each_lane(result.words, [&](Lane lane) {
    const LaneView view{frame.shared, block, lane};
    const auto limit = limit_from_bits(view.get<std::uint32_t>(timing.seconds));
    const std::int64_t elapsed = view.present() - view.moment(timing.stamp);
    if (!limit || !(timing.at_most ? at_most(elapsed, *limit) : at_least(elapsed, *limit)))
      result.remove(lane);
  });
  return Lanes::load(result);
}

/// Those of `who` that meet a timing.
HWY_NOINLINE Lanes timed(const Frame& frame, Block& block, std::uint32_t index, const Lanes& who) {
  const Timing& timing = frame.layout.timings[index];
  if (timing.seconds != 0) return timed_one_by_one(frame, block, timing, who);
  if (timing.bound <= 0) return timing.at_most ? Lanes{} : who;
  const Stamp& stamp = frame.layout.stamps[timing.stamp];
  const Planes planes{block};
  const Lanes aged = without(who, planes[stamp.restarted]);

  Lanes reached;
  if (const std::uint32_t least = frame.least_ages[index]; least <= oldest_age) {
    reached = aged;
    for (std::uint32_t bit = 0; bit < age_bits; ++bit) {
      const Lanes digit = planes[stamp.ages + bit * plane_bytes];
      reached = (least >> bit & 1U) != 0 ? both(reached, digit) : either(reached, digit);
    }
    reached = both(both(reached, aged), planes[stamp.recent]);
  }
  if (const Lanes old = without(aged, planes[stamp.recent]); any(old)) {
    const std::int64_t latest = frame.clock.at(block.ticks) - timing.bound;
    const bool all = block.at<std::int64_t>(frame.layout.newest)[timing.stamp] <= latest;
    reached = either(reached, all ? old : not_after(block.at<std::int64_t>(stamp.times), latest, old));
  }
  return timing.at_most ? without(who, reached) : reached;
}

/// Those of `who` for whom this tick takes the time since a stamp past a multiple of a timing's interval.
HWY_NOINLINE Lanes beating(const Frame& frame, Block& block, std::uint32_t index, const Lanes& who) {
  const Timing& timing = frame.layout.timings[index];
  const Stamp& stamp = frame.layout.stamps[timing.stamp];
  const Planes planes{block};
  const std::int64_t now = frame.clock.at(block.ticks);
  const std::int64_t dt = frame.dt.units();
  const Lanes aged = without(who, planes[stamp.restarted]);
  const Lanes recent = timing.seconds == 0 ? both(aged, planes[stamp.recent]) : Lanes{};

  LaneSet others = without(aged, recent).stored();
  const auto* times = block.at<std::int64_t>(stamp.times);
  for_each_lane(others.words, [&](Lane lane) {
    if (timing.seconds == 0)
      return IndexSet{others.words}.put(lane, beats(now - times[lane], dt, timing.bound));
    const LaneView view{frame.shared, block, lane};
    const auto period = limit_from_bits(view.get<std::uint32_t>(timing.seconds));
    IndexSet{others.words}.put(lane, period && beats(now - view.moment(timing.stamp), dt, *period));
  });

  Lanes result = Lanes::load(others);
  if (!any(recent)) return result;
  for (std::uint32_t age = 1; age <= oldest_age; ++age) {
    if (beats(now - frame.clock.at(block.ticks - age), dt, timing.bound))
      result = either(result, planes.equal_to(stamp.ages, age_bits, age, recent));
  }
  return result;
}
