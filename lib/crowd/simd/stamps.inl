// Time: ages that count up in binary across planes, and how long ago a stamp was.

/// Adds one to every age. A moment too old for its age goes to the stamp's column.
void grow_older(const Frame& frame, Block& block, std::uint32_t index) {
  const Stamp stamp = frame.columns.stamps[index];
  const Planes planes{block};
  const Bits restarted = planes[stamp.restarted];
  Bits carry = planes[stamp.recent] | restarted;
  if (!carry.any()) return;
  planes.set(stamp.recent, carry);
  planes.set(stamp.restarted, Bits::none());
  for (Plane plane = stamp.ages; plane < stamp.ages + age_bits * plane_bytes; plane += plane_bytes) {
    const Bits digit = without(planes[plane], restarted);
    planes.set(plane, digit ^ carry);
    carry = carry & digit;
  }
  if (!carry.any()) return;

  planes.remove(stamp.recent, carry);
  const std::int64_t moment = frame.clock.at(block.ticks - oldest_age - 1);
  auto* times = block.at<std::int64_t>(stamp.times);
  for_each_lane(Spread{carry}.words, [=](Lane lane) { times[lane] = moment; });
  std::int64_t& newest = block.at<std::int64_t>(frame.columns.layout.newest)[index];
  newest = std::max(newest, moment);
}

/// Those of `who` whose entry in `times` is not after `latest`.
HWY_NOINLINE Bits not_after(const std::int64_t* times, std::int64_t latest, const Bits& who) {
  const hn::ScalableTag<std::int64_t> tag;
  Spread result{who};
  for (std::size_t word = 0; word < plane_words; ++word) {
    if (result.words[word] == 0) continue;
    std::uint64_t later = 0;
    HWY_UNROLL(4)
    for (std::size_t lane = 0; lane < 64; lane += vector_words) {
      later |= bits_of(tag, hn::Gt(hn::Load(tag, times + word * 64 + lane), hn::Set(tag, latest))) << lane;
    }
    result.words[word] &= ~later;
  }
  return Bits::load(result.words);
}

/// Those of `who` that meet a timing whose interval is a parameter. With `just_now`, no time has passed.
HWY_NOINLINE Bits timed_one_by_one(const Frame& frame, Block& block, const Timing& timing, const Bits& who,
                                   bool just_now) {
  const Stamp& stamp = frame.columns.stamps[timing.stamp];
  const Clock& clock = frame.clock;
  Spread result{who};
  for_each_lane(result.words, [&](Lane lane) {
    const auto limit = limit_from_bits(block.at<std::uint32_t>(timing.seconds)[lane]);
    const std::int64_t elapsed = just_now ? 0 : clock.now() - block.moment(clock, stamp, lane);
    IndexSet{result.words}.put(
        lane, limit && (timing.at_most ? at_most(elapsed, *limit) : at_least(elapsed, *limit)));
  });
  return Bits::load(result.words);
}

/// Those of `who` that meet a timing. No stamp is `restarted` while a tick decides.
HWY_NOINLINE Bits timed(const Frame& frame, Block& block, std::uint32_t index, const Bits& who) {
  const Timing& timing = frame.columns.timings[index];
  if (timing.seconds != 0) return timed_one_by_one(frame, block, timing, who, false);
  const Stamp& stamp = frame.columns.stamps[timing.stamp];
  const Planes planes{block};

  Bits reached = Bits::none();
  if (const std::uint32_t least = frame.least_ages[index]; least <= oldest_age) {
    reached = who;
    for (std::uint32_t bit = 0; bit < age_bits; ++bit) {
      const Bits digit = planes[stamp.ages + bit * plane_bytes];
      reached = (least >> bit & 1U) != 0 ? reached & digit : reached | digit;
    }
    reached = reached & who & planes[stamp.recent];
  }
  if (const Bits old = without(who, planes[stamp.recent]); old.any()) {
    const std::int64_t latest = frame.clock.now() - timing.bound;
    const bool all = block.at<std::int64_t>(frame.columns.layout.newest)[timing.stamp] <= latest;
    reached = reached | (all ? old : not_after(block.at<std::int64_t>(stamp.times), latest, old));
  }
  return timing.at_most ? without(who, reached) : reached;
}

/// Those of `who` that would meet a timing if they were stamped now.
Bits timed_from_now(const Frame& frame, Block& block, std::uint32_t index, const Bits& who) {
  const Timing& timing = frame.columns.timings[index];
  if (timing.seconds != 0) return timed_one_by_one(frame, block, timing, who, true);
  return (timing.bound <= 0) != timing.at_most ? who : Bits::none();
}
