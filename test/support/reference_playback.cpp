// The reference's playback. Progress is one double, and each event is found by listing where it lies. It
// takes clips that have a `length`, and events that have an `at`.

#include <algorithm>
#include <cmath>
#include <numeric>

#include <tuple>
#include "support/reference.hpp"
#include "support/reference_blends.hpp"
#include "support/widen.hpp"

namespace flinch::test {
namespace {

using PlayState = Reference::State;

constexpr double second = 705'600'000;

double written(const model::Text& text) { return std::stod(text.text); }

bool has_playing(const PlayState& state) {
  return !state.model->play.empty() ||
         std::ranges::any_of(state.children, [](const PlayState* child) { return has_playing(*child); });
}

bool ends_the_line(const PlayState& state) {
  return state.children.empty() || (state.model->parallel && !has_playing(state));
}

/// Whether its layer's playhead belongs to it while it is active.
bool is_shown(const PlayState& state) {
  for (const PlayState* inner = &state; inner->parent != nullptr; inner = inner->parent) {
    if (inner->parent->model->parallel && !has_playing(*inner)) return false;
  }
  return ends_the_line(state);
}

float weight_now(const Reference::Player& player) {
  return player.playheads.size() == 1 || player.fade <= 7056
             ? 1
             : static_cast<float>(static_cast<double>(player.faded) / static_cast<double>(player.fade));
}

/// Where an advance passes `x - shift`, or in a loop that plus any whole number, as distances along its way.
std::vector<double> passings(const Reference::Advance& made, double x, double shift, bool repeats) {
  const double sign = made.backwards ? -1 : 1;
  const bool includes_start = made.is_first && !(repeats && x == (made.backwards ? 0 : 1));
  const auto first = repeats ? static_cast<int>(std::min(made.from, made.to)) - 3 : 0;
  const auto last = repeats ? static_cast<int>(std::max(made.from, made.to)) + 3 : 0;
  std::vector<double> found;
  for (int pass = first; pass <= last; ++pass) {
    const double place = sign * (x + pass - shift);
    if (place > sign * made.from + (includes_start ? -made.tolerance : made.tolerance) &&
        place <= sign * made.to + made.tolerance)
      found.push_back(place);
  }
  return found;
}

double shown_fraction(double progress, bool loops, bool reversed, double tolerance) {
  const double fraction =
      std::clamp(loops ? progress - std::floor(progress + tolerance) : progress, 0.0, 1.0);
  return reversed ? 1 - fraction : fraction;
}

}  // namespace

double Reference::number(const model::Text& text, double otherwise) {
  if (text.empty()) return otherwise;
  const Value like = 0.F;
  const auto value = static_cast<float>(widen(value_of(*syntax::parse_expression(text.text).value, &like)));
  return std::isnan(value) ? 0 : static_cast<double>(value);
}

Reference::Amount Reference::amount_of(const syntax::Operand& operand) const {
  return {as_literal(operand)->number, as_literal(operand)->unit != syntax::Unit::none};
}

void Reference::list_leaves(const model::Motion& motion, Leaf around, std::vector<Leaf>& leaves) {
  if (!motion.blend) {
    const auto is_it = [&](const model::Clip& clip) { return clip.name.text == motion.clip.text; };
    if (motion.clip.text == "none") return;
    around.clip = &*std::ranges::find_if(model_.clips, is_it);
    return leaves.push_back(around);
  }
  std::vector<double> weights;
  std::vector<Vector> places;
  for (const model::BlendPoint& point : motion.points) {
    weights.push_back(std::max(0.0, number(point.weight, 0)));
    if (!point.at.empty()) places.push_back({number(point.at.front(), 0), number(point.at.back(), 0)});
  }
  if (!places.empty()) {
    const Value like = 0.F;
    const double x = widen(value_of(*syntax::parse_expression(motion.by.front().text).value, &like));
    weights = reference_weights(*motion.blend, places, {x, number(motion.by.back(), 0)});
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  const auto heaviest = static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double own = sum == 0           ? 0
                       : motion.nearest   ? (i == heaviest ? 1 : 0)
                       : motion.normalize ? weights[i] / sum
                                          : weights[i];
    const model::BlendPoint& point = motion.points[i];
    list_leaves(point.play,
                {.weight = static_cast<double>(static_cast<float>(around.weight) * static_cast<float>(own)),
                 .speed = around.speed * (point.speed.empty() ? 1 : written(point.speed)),
                 .shift = around.shift + number(point.cycle_offset, 0),
                 .mirrored = around.mirrored != point.mirror},
                leaves);
  }
}

std::vector<Reference::Leaf> Reference::leaves_of(const model::Motion& motion) {
  std::vector<Leaf> leaves;
  if (!motion.empty()) list_leaves(motion, {}, leaves);
  return leaves;
}

Reference::Leaf Reference::heaviest_of(const State& state) {
  Leaf heaviest{.weight = 0};
  for (const Leaf& leaf : leaves_of(state.model->play)) {
    if (leaf.weight > heaviest.weight) heaviest = leaf;
  }
  return heaviest;
}

double Reference::duration_of(const State& state) {
  double sum = 0;
  for (const Leaf& leaf : leaves_of(state.model->play))
    sum += leaf.weight * written(leaf.clip->length) / std::abs(leaf.speed);
  return sum == 0 ? 1 : sum;
}

double Reference::tolerance_of(const State& state) {
  double longest = 0;
  for (const Leaf& leaf : leaves_of(state.model->play))
    longest = std::max(longest, written(leaf.clip->length) / std::abs(leaf.speed));
  return 1.00003e-5 / (longest == 0 ? 1 : longest);
}

Reference::Advance Reference::advance(Playhead& playhead, std::int64_t dt) {
  const State& state = *playhead.state;
  const double speed = number(state.model->speed, 1);
  const Leaf heaviest = heaviest_of(state);
  Advance made{.duration = duration_of(state),
               .tolerance = tolerance_of(state),
               .is_first = std::exchange(playhead.is_fresh, false),
               .loops = heaviest.weight > 0 && heaviest.clip->loop.value_or(false)};
  made.backwards = playhead.backwards = speed == 0 ? playhead.backwards : speed < 0;
  double& progress = playhead.progress;
  const double passes = std::floor(progress + made.tolerance);
  if (made.is_first && made.backwards && !playhead.has_offset) {
    progress = 1;
  } else if (made.backwards && passes > 0) {
    progress = made.loops && progress - passes > made.tolerance ? progress - passes : 1;
  } else if (!made.backwards && passes < 0) {
    progress -= passes;
  }
  made.from = progress;
  progress += static_cast<double>(dt) / second * speed / made.duration;
  if (!made.loops && progress < -made.tolerance) progress = 0;
  made.to = progress;
  return made;
}

void Reference::raise_events(const State& state, const Advance& made, Player& player) {
  const Leaf leaf = heaviest_of(state);
  if (leaf.weight == 0 || !state.model->progress.empty()) return;
  const double offset = made.loops ? number(state.model->cycle_offset, 0) + leaf.shift : 0;
  const double shift = offset - std::floor(offset);
  const double length = written(leaf.clip->length);
  const double now =
      shown_fraction(made.to + shift, made.loops, leaf.speed < 0, made.tolerance) + made.tolerance;
  // Where one pass ends and the next begins, the end comes first.
  std::vector<std::tuple<double, double, std::string>> raised;
  for (const model::ClipEvent& event : leaf.clip->events) {
    const double at = written(event.at) / length;
    const double x = leaf.speed < 0 ? 1 - at : at;
    for (const double place : passings(made, x, shift, made.loops)) {
      raised.emplace_back(place, made.backwards ? x : -x, event.name.text);
      player.events.insert(event.name.text);
    }
    if (!event.until.empty() && now >= at && now < written(event.until) / length)
      player.events.insert(event.name.text);
  }
  std::ranges::sort(raised);
  for (const auto& each : raised) trace.push_back("event " + std::get<std::string>(each));
}

void Reference::advance_playback() {
  for (State& layer : states) {
    if (layer.parent != nullptr) continue;
    Player& player = layer.player;
    const std::int64_t left = player.fade > 7056 ? player.fade - player.faded : 0;
    player.faded += dt_;
    player.advance.reset();
    player.events.clear();
    for (Playhead& playhead : player.playheads) {
      const bool is_active = &playhead == player.playheads.data();
      if (playhead.state->model->play.empty() || (!is_active && left == 0)) continue;
      const Advance made = advance(playhead, is_active ? dt_ : std::min(dt_, left));
      if (is_active) player.advance = made;
      if (is_active || layer.model->outgoing_events) raise_events(*playhead.state, made, player);
    }
    if (player.faded + 7056 >= player.fade) player.playheads.resize(1);
  }
}

void Reference::show(State& state) {
  if (!is_shown(state)) return;
  State& layer = layer_of(state);
  Player& player = layer.player;
  if (firing_ == nullptr || player.playheads.empty()) {
    player.playheads = {{&state}};
    return;
  }
  const model::Transition& keys = *firing_->model;
  const bool continues = in_instant_round_ && is_at_or_above(*firing_->source, player.playheads[0].state);
  const std::string& fade = !keys.fade.empty() || continues ? keys.fade.text : layer.model->fade.text;
  const double seconds = fade.empty() ? (continues ? static_cast<double>(player.fade) / second : 0)
                         : fade.ends_with('%')
                             ? std::stod(fade) / 100 * duration_of(*player.playheads[0].state)
                             : amount_of(*syntax::parse_expression(fade).value).value;
  if (!continues) {
    const float weight = weight_now(player);
    for (Playhead& each : player.playheads)
      each.share = &each == player.playheads.data() ? weight : each.share * (1 - weight);
    player.from = player.playheads[0].state;
    std::erase_if(player.playheads, [](const Playhead& each) { return each.share == 0; });
    if (player.playheads.size() == 4) {
      player.playheads.erase(std::prev(
          std::ranges::min_element(player.playheads.rbegin(), player.playheads.rend(), {}, &Playhead::share)
              .base()));
      const float rest = player.playheads[0].share + player.playheads[1].share + player.playheads[2].share;
      for (Playhead& each : player.playheads) each.share /= rest;
    }
    player.playheads.insert(player.playheads.begin(), Playhead{});
    player.offset.reset();
  }
  player.fade = std::llround(seconds * second);
  player.faded = 0;
  if (!keys.offset.empty() && (!firing_->is_else || (keys.target.empty() && keys.targets.empty())))
    player.offset = amount_of(*syntax::parse_expression(keys.offset.text).value);

  Playhead& playhead = player.playheads[0] = {&state};
  if (keys.move == model::Move::pop && !firing_->is_else) {
    if (player.saved[layer.stack.size()].state == &state) playhead = player.saved[layer.stack.size()];
  } else if (player.offset && !state.model->play.empty()) {
    playhead.progress = player.offset->value / (player.offset->is_time ? duration_of(state) : 1);
    playhead.has_offset = true;
  }
}

bool Reference::holds_playback(const syntax::Condition& condition, const State* source) {
  using Term = syntax::Condition::Kind;
  if (condition.kind == Term::event) {
    return std::ranges::any_of(
        states, [&](const State& layer) { return layer.player.events.contains(condition.right.name); });
  }
  if (!condition.left.name.empty()) source = find_state(condition.left.name, nullptr);
  if (!condition.left.name.empty() && !source->active) return false;
  if (condition.kind == Term::fading) {
    const State* from =
        condition.right.name.empty() ? &layer_of(*source) : find_state(condition.right.name, nullptr);
    const Player& player = layer_of(*from).player;
    return player.playheads.size() > 1 && player.fade > 7056 && is_at_or_above(*from, player.from);
  }
  const std::optional<Advance>& made = layer_of(*source).player.advance;
  if (!made) return false;
  const Amount amount = amount_of(condition.right);
  const double x = amount.value / (amount.is_time ? made->duration : 1);
  if (condition.kind == Term::played)
    return (made->backwards ? 1 - made->to : made->to) + made->tolerance >= x;
  return !passings(*made, x, 0, made->loops && x <= 1 + made->tolerance).empty();
}

std::vector<Reference::Sample> Reference::samples(const State& layer) {
  const bool is_synced = !layer.model->sync.empty();
  const Player& player = (is_synced ? *find_state(layer.model->sync.text, nullptr) : layer).player;
  std::vector<Sample> found;
  for (const Playhead& playhead : player.playheads) {
    const model::State& keys = *playhead.state->model;
    const double active = static_cast<double>(weight_now(player));
    const double weight =
        &playhead == player.playheads.data() ? active : static_cast<double>(playhead.share) * (1 - active);
    const bool is_at_end = playhead.is_fresh && !playhead.has_offset && number(keys.speed, 1) < 0;
    const double progress = number(keys.progress, is_at_end ? 1 : playhead.progress);
    model::Motion motion = is_synced ? model::Motion{} : keys.play;
    for (const model::SyncedPlay& entry : layer.model->plays) {
      if (entry.state.text == keys.name.text) motion = entry.play;
    }
    const bool mirrors = !keys.mirror.empty() &&
                         value_of(*syntax::parse_expression(keys.mirror.text).value, nullptr) == Value{true};
    for (const Leaf& leaf : leaves_of(motion)) {
      const bool loops = leaf.clip->loop.value_or(false);
      const double fraction =
          shown_fraction(progress + (loops ? number(keys.cycle_offset, 0) + leaf.shift : 0), loops,
                         leaf.speed < 0, tolerance_of(*playhead.state));
      if (leaf.weight * weight > 0)
        found.push_back({leaf.clip->name.text, fraction * written(leaf.clip->length), leaf.weight * weight,
                         leaf.mirrored != mirrors});
    }
  }
  return found;
}

}  // namespace flinch::test
