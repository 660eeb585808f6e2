#include "import/unity/motion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/suggest.hpp"
#include "flinch/limits.hpp"
#include "import/unity/numbers.hpp"

namespace flinch::unity {
namespace {

using model::Blend;

/// A tree takes three levels of a file, or six if its points are grouped.
constexpr std::size_t deepest_tree = limits::nesting / 3 - 3;
/// The least that Unity's editor allows.
constexpr double slowest_point = 0.01;

/// By `m_BlendType`.
constexpr std::array<Blend, 5> blend_types{Blend::linear, Blend::directional, Blend::polar, Blend::cartesian,
                                           Blend::direct};

}  // namespace

std::string MotionReader::parameter(const Field& name, ParameterType wanted) const {
  const auto found = parameters_.find(name.text());
  if (found != parameters_.end()) {
    const ParameterType type = found->second.type;
    if (type == wanted || (type == ParameterType::integer && wanted == ParameterType::real))
      return syntax::quote_name(found->second.name.text);
  }
  name.report(Severity::warning, "there is no " + std::string(to_string(wanted)) + " parameter " +
                                     detail::cite(name.text()) + ", so nothing drives this");
  return {};
}

std::string MotionReader::input(const Field& name) const {
  const std::string text = parameter(name, ParameterType::real);
  return text.empty() ? "0" : text;
}

animator::Motion MotionReader::read(const Field& reference, const std::string& state,
                                    const std::string& path) {
  leaves_.clear();
  animator::Motion motion{read_any(reference, state, {})};
  for (const std::string& name : {state, path}) {
    const auto seconds = lengths_.find(name);
    if (!seconds) continue;
    if (leaves_.empty()) motion.play = {.clip = leaves_.emplace_back(&clips_.invent(state))->name};
    for (ClipTable::Entry* leaf : leaves_) leaf->supplied_seconds = seconds;
  }
  motion.loops = std::ranges::any_of(leaves_, [](const ClipTable::Entry* leaf) { return leaf->facts.loops; });
  for (const ClipTable::Entry* leaf : leaves_) {
    motion.has_events = motion.has_events || !leaf->facts.events.empty();
    if (motion.seconds == 0) motion.seconds = leaf->seconds();
  }
  if (motion.has_events && leaves_.size() > 1) topics_.insert(Topic::blended_events);
  motion.topics = std::exchange(topics_, {});
  return motion;
}

model::Motion MotionReader::read_any(const Field& reference, const std::string& user, Room around) {
  const Reference target = reference.reference();
  if (target.id == FileId::null) return {};
  const auto use_clip = [&] {
    return model::Motion{.clip = leaves_.emplace_back(&clips_.use(reference, user))->name};
  };
  if (clips_.has(target)) return use_clip();
  Asset* asset = reference.referred_asset();
  const Object* object = asset != nullptr ? asset->find(target.id) : nullptr;
  if (object != nullptr ? object->type == ClassId::clip : !reference["guid"].text().empty())
    return use_clip();

  const Field tree = reference.follow({ClassId::blend_tree}, "motion");
  if (!tree) return {};
  if (std::ranges::find(open_trees_, object) != open_trees_.end() || open_trees_.size() == deepest_tree) {
    reference.report(Severity::warning, "this blend tree is inside itself, or more than " +
                                            std::to_string(deepest_tree) + " others, and is left out");
    return {};
  }
  open_trees_.push_back(object);
  model::Motion motion = read_blend_tree(tree, user, around);
  open_trees_.pop_back();
  return motion;
}

model::BlendPoint MotionReader::read_point(const Field& child, const std::string& user, Room around) {
  double speed = bounded(child["m_TimeScale"].number(1));
  if (const double total = std::abs(speed * around.speed); total < 1e-6 || total > 1e6) {
    speed = speed == 0 && std::abs(around.speed) > slowest_point ? slowest_point : 1;
    topics_.insert(Topic::point_speed);
  }
  model::BlendPoint point{.play = read_any(child["m_Motion"], user, {around.points, around.speed * speed}),
                          .mirror = child["m_Mirror"].flag()};
  if (point.play.empty()) {
    point.play.clip = no_motion;
    topics_.insert(Topic::empty_point);
  }
  if (speed != 1) point.speed = spell_amount(speed);
  if (const double offset = bounded(child["m_CycleOffset"].number()); offset != 0)
    point.cycle_offset = spell_amount(offset);
  return point;
}

model::Motion MotionReader::read_blend_tree(const Field& tree, const std::string& user, Room around) {
  const Field type = tree["m_BlendType"];
  const bool is_known = static_cast<std::uint64_t>(type.integer()) < blend_types.size();
  if (!is_known) type.report(Severity::warning, "this is no known type of blend tree, and is read as 1D");
  const std::vector<Field> children = tree["m_Childs"].items();
  BlendShape shape{.kind = is_known ? blend_types[static_cast<std::size_t>(type.integer())] : Blend::linear};
  shape.normalize = shape.kind == Blend::direct && tree["m_NormalizedBlendValues"].flag();
  for (const Field& child : children) {
    const Field position = child["m_Position"];
    shape.add(shape.kind == Blend::linear ? child["m_Threshold"].number() : position["x"].number(),
              shape.kind == Blend::linear ? 0 : position["y"].number());
  }
  shape.fit(limits::blend_points - around.points, topics_);
  if (shape.points.empty()) return {};

  // Early versions of Unity 4 call a parameter an event.
  const auto axis = [&](const std::string& which) {
    return tree[(tree["m_BlendEvent"] ? "m_BlendEvent" : "m_BlendParameter") + which];
  };
  model::Motion motion{.blend = shape.kind, .normalize = shape.normalize};
  if (shape.kind != Blend::direct) motion.by.emplace_back(input(axis("")));
  if (shape.is_plane()) motion.by.emplace_back(input(axis("Y")));
  if (shape.is_plane()) topics_.insert(Topic::plane_weights);
  const std::string name = tree["m_Name"].text();
  const bool is_named = !name.empty() && name != "Blend Tree" && name != "BlendTree" && name != user;
  if (is_named) motion.meta.set("name", name);
  around.points += shape.width();
  for (const BlendShape::Point& placed : shape.points) {
    const Field& child = children[placed.child];
    model::BlendPoint& point = motion.points.emplace_back(read_point(child, is_named ? name : user, around));
    if (shape.kind == Blend::direct) point.weight = input(child["m_DirectBlendParameter"]);
    if (shape.kind != Blend::direct) point.at.emplace_back(spell_amount(double{placed.x}));
    if (shape.is_plane()) point.at.emplace_back(spell_amount(double{placed.y}));
  }
  shape.group(motion);
  return motion;
}

}  // namespace flinch::unity
