#include "offline/lower/playback/motions.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "base/suggest.hpp"
#include "offline/lower/playback/amounts.hpp"
#include "program/angle.hpp"

namespace flinch::detail {
namespace {

using model::Blend;

std::size_t dimensions_of(Blend blend) { return blend == Blend::direct ? 0 : blend == Blend::linear ? 1 : 2; }

double cross(const MotionNode& a, const MotionNode& b) {
  return double{a.x} * double{b.y} - double{a.y} * double{b.x};
}
double dot(const MotionNode& a, const MotionNode& b) {
  return double{a.x} * double{b.x} + double{a.y} * double{b.y};
}

/// Whether they point one way, or with a `sign` of -1 opposite ways, as nearly as floats can say.
bool is_in_line(const MotionNode& a, const MotionNode& b, double sign) {
  return sign * dot(a, b) > 0 && std::abs(cross(a, b)) <= 1e-6 * std::abs(dot(a, b));
}

Band band_between(const MotionNode& from, const MotionNode& to, bool is_polar) {
  if (!is_polar) {
    const double x = double{to.x} - double{from.x};
    const double y = double{to.y} - double{from.y};
    return {static_cast<float>(x / (x * x + y * y)), static_cast<float>(y / (x * x + y * y))};
  }
  const double mean = (double{from.radius} + double{to.radius}) / 2;
  const double out = (double{to.radius} - double{from.radius}) / mean;
  const bool is_opposite = is_in_line(from, to, -1);
  const float angle = is_opposite                        ? half_turn
                      : from.radius > 0 && to.radius > 0 ? turn_between(from.angle, to.angle)
                                                         : 0;
  const double round = 2 * double{angle};
  const double square = out * out + round * round;
  const auto turning = static_cast<float>(2 * round / square);
  return {static_cast<float>(out / mean / square), is_opposite ? 0 : turning, is_opposite ? turning : 0};
}

/// What the points down to a motion do to it.
struct Treatment {
  double speed = 1;
  double shift = 0;
  bool mirrored = false;
};

class MotionCompiler {
 public:
  MotionCompiler(Compilation& unit, ClipCompiler& clips)
      : unit_(unit), motions_(unit.program.motions), clips_(clips) {}

  /// Fills the motion at `index`, and returns its most samples. `around` counts the points of the blends that
  /// it is in.
  std::uint32_t fill(std::uint32_t index, const model::Motion& written, Treatment treatment,
                     std::size_t around) {
    if (!written.blend) return fill_leaf(motions_[index], written, treatment);
    if (!check_shape(written, around)) return 0;
    MotionNode blend = motions_[index];
    blend.kind = static_cast<MotionNode::Kind>(*written.blend);
    blend.nearest = written.nearest;
    blend.normalize = written.normalize;
    if (!written.by.empty()) blend.by_x = compile_live(unit_, written.by.front(), 0);
    if (written.by.size() > 1) blend.by_y = compile_live(unit_, written.by.back(), 0);
    blend.points = motions_.append(std::vector<MotionNode>(written.points.size()));
    const std::size_t errors = unit_.errors.size();
    std::vector<std::uint32_t> samples;
    for (std::uint32_t place = 0; place < blend.points.size(); ++place) {
      const model::BlendPoint& point = written.points[place];
      place_point(motions_[blend.points.begin + place], point, *written.blend);
      samples.push_back(fill(blend.points.begin + place, point.play, treat(treatment, point),
                             around + written.points.size()));
    }
    if (unit_.errors.size() == errors && *written.blend != Blend::direct && are_apart(blend, written))
      arrange(blend);
    motions_[index] = blend;

    std::ranges::sort(samples, std::greater{});
    samples.resize(std::min<std::size_t>(samples.size(), blend.nearest ? 1
                                                         : blend.kind == MotionNode::Kind::linear
                                                             ? 2
                                                             : samples.size()));
    return std::accumulate(samples.begin(), samples.end(), 0U);
  }

 private:
  std::uint32_t fill_leaf(MotionNode& leaf, const model::Motion& written, Treatment treatment) {
    if (written.clip.text == "none" && !clips_.has("none")) {
      leaf.kind = MotionNode::Kind::direct;  // With no points, it shows nothing.
      return 0;
    }
    const double speed = treatment.speed;
    const std::uint32_t index = clips_.find(written.clip);
    if (index == no_index) return 0;
    const Clip& clip = unit_.program.clips[index];
    leaf.clip = index;
    leaf.loops = clip.loop;
    leaf.reversed = speed < 0;
    leaf.mirrored = treatment.mirrored;
    leaf.shift = static_cast<float>(treatment.shift - std::floor(treatment.shift));
    leaf.duration = clip.length * Duration::units_per_second / std::abs(speed);
    leaf.marks = clips_.marks_of(index);
    if (!(std::abs(speed) >= 1e-9 && std::abs(speed) <= 1e9))
      unit_.error(written.clip.place, "the speeds of the points down to " + cite(clip.name) +
                                          " multiply to too much or too little");
    return 1;
  }

  bool check_shape(const model::Motion& written, std::size_t around) {
    const std::size_t dimensions = dimensions_of(*written.blend);
    std::string cause;
    if (written.by.size() != dimensions) {
      cause = dimensions == 0   ? R"(a direct blend has no "by": each point has a "weight")"
              : dimensions == 1 ? R"(a linear blend needs one expression as its "by")"
                                : R"(this blend needs a pair of expressions as its "by")";
    } else if (written.points.empty()) {
      cause = R"(a blend needs "points")";
    } else if (written.normalize && dimensions != 0) {
      cause = R"("normalize" is only for a direct blend, since the weights of the others sum to 1)";
    } else if (dimensions == 2 && written.points.size() > limits::points_in_a_plane) {
      cause =
          "a blend of two dimensions has at most " + std::to_string(limits::points_in_a_plane) + " points";
    } else if (around + written.points.size() > limits::blend_points) {
      cause = "a blend and those around it have at most " + std::to_string(limits::blend_points) + " points";
    }
    if (!cause.empty()) unit_.error(written.place, cause);
    return cause.empty();
  }

  Treatment treat(Treatment outer, const model::BlendPoint& point) {
    const double shift = point.cycle_offset.empty()
                             ? 0
                             : compile_number(unit_, point.cycle_offset, "cycle_offset").value_or(0);
    return {outer.speed * speed_of(point), outer.shift + shift, outer.mirrored != point.mirror};
  }

  double speed_of(const model::BlendPoint& point) {
    const double speed = point.speed.empty() ? 1 : compile_number(unit_, point.speed, "speed").value_or(1);
    if (speed == 0) unit_.error(point.speed.place, "a point's \"speed\" cannot be 0");
    return speed != 0 ? speed : 1;
  }

  void place_point(MotionNode& point, const model::BlendPoint& written, Blend blend) {
    const std::size_t dimensions = dimensions_of(blend);
    if (written.at.size() != dimensions || written.weight.empty() == (dimensions == 0)) {
      return unit_.error(written.place,
                         dimensions == 0 ? R"(a point of a direct blend has a "weight", and no "at")"
                         : dimensions == 1
                             ? R"(a point of a linear blend has one number as its "at", and no "weight")"
                             : R"(a point of this blend has a pair of numbers as its "at", and no "weight")");
    }
    const auto coordinate = [&](const model::Text& text) {
      const double value = compile_number(unit_, text, "at").value_or(0);
      const bool fits = value == 0 || (std::abs(value) >= 1e-9 && std::abs(value) <= 1e9);
      if (!fits) unit_.error(text.place, R"("at" is 0, or from 1e-9 to 1e9 either way)");
      return fits ? static_cast<float>(value) : 0;
    };
    if (dimensions > 0) point.x = coordinate(written.at.front());
    if (dimensions > 1) point.y = coordinate(written.at.back());
    point.radius = std::sqrt(point.x * point.x + point.y * point.y);
    point.angle = angle_of(point.x, point.y);
    point.weight = compile_live(unit_, written.weight, 0);
  }

  bool are_apart(const MotionNode& blend, const model::Motion& written) {
    const auto points = motions_[blend.points];
    for (std::size_t later = 1; later < points.size(); ++later) {
      for (const MotionNode& earlier : points.first(later)) {
        const MotionNode& point = points[later];
        const bool is_same =
            blend.kind == MotionNode::Kind::polar
                ? earlier.radius == point.radius && (point.radius == 0 || is_in_line(earlier, point, 1))
                : earlier.x == point.x && earlier.y == point.y;
        if (!is_same && !(blend.kind == MotionNode::Kind::directional && is_in_line(earlier, point, 1)))
          continue;
        unit_.error(written.points[later].place,
                    is_same
                        ? "an earlier point of this blend is at the same place"
                        : R"(an earlier point lies in the same direction; for that, use a "polar" blend)");
        return false;
      }
    }
    return true;
  }

  void arrange(MotionNode& blend) {
    const auto points = motions_[blend.points];
    if (blend.kind == MotionNode::Kind::cartesian || blend.kind == MotionNode::Kind::polar) {
      blend.bands = unit_.program.bands.count();
      for (const MotionNode& from : points) {
        for (const MotionNode& to : points) {
          if (&to != &from)
            unit_.program.bands.push_back(band_between(from, to, blend.kind == MotionNode::Kind::polar));
        }
      }
      return;
    }
    const bool is_line = blend.kind == MotionNode::Kind::linear;
    std::vector<std::uint32_t> order;
    for (std::uint32_t place = 0; place < points.size(); ++place) {
      if (is_line || points[place].radius > 0) order.push_back(place);
    }
    std::ranges::stable_sort(
        order, {}, [&](std::uint32_t place) { return is_line ? points[place].x : points[place].angle; });
    blend.order = unit_.program.lists.append(order);
    for (std::size_t place = 0; !is_line && place < order.size(); ++place) {
      MotionNode& point = motions_[blend.points.begin + order[place]];
      const MotionNode& next = points[order[(place + 1) % order.size()]];
      point.area = is_in_line(point, next, -1) ? 0 : static_cast<float>(cross(point, next));
    }
  }

  Compilation& unit_;
  Rows<MotionNode>& motions_;
  ClipCompiler& clips_;
};

}  // namespace

CompiledMotion compile_motion(Compilation& unit, ClipCompiler& clips, const model::Motion& written) {
  const std::uint32_t index = unit.program.motions.count();
  unit.program.motions.emplace_back();
  return {index, MotionCompiler{unit, clips}.fill(index, written, {}, 0)};
}

}  // namespace flinch::detail
