#include "support/reference_blends.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

namespace flinch::test {
namespace {

constexpr double pi = std::numbers::pi;

double length(Vector v) { return std::hypot(v.x, v.y); }
double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
double cross(Vector a, Vector b) { return a.x * b.y - a.y * b.x; }
double angle(Vector a, Vector b) {
  if (length(a) == 0 || length(b) == 0) return 0;
  return cross(a, b) == 0 && dot(a, b) < 0 ? pi : std::atan2(cross(a, b), dot(a, b));
}

std::vector<double> summing_to_one(std::vector<double> weights) {
  for (double& weight : weights) weight = weight < 1e-5 ? 0 : weight;
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum > 0 ? sum : 1;
  return weights;
}

std::vector<double> on_a_line(const std::vector<Vector>& points, double x) {
  std::optional<std::size_t> below;
  std::optional<std::size_t> above;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (points[i].x <= x && (!below || points[i].x > points[*below].x)) below = i;
    if (!(points[i].x <= x) && (!above || points[i].x < points[*above].x)) above = i;
  }
  std::vector<double> weights(points.size());
  if (!below || !above) {
    weights[below ? *below : *above] = 1;
    return weights;
  }
  const float share =
      static_cast<float>(x - points[*below].x) / static_cast<float>(points[*above].x - points[*below].x);
  weights[*above] = static_cast<double>(share);
  weights[*below] = static_cast<double>(1 - share);
  return weights;
}

std::vector<double> in_bands(const std::vector<Vector>& points, Vector p, bool is_polar) {
  std::vector<double> weights;
  for (const Vector& own : points) {
    double least = points.size() == 1 ? 1 : INFINITY;
    for (const Vector& other : points) {
      if (&other == &own) continue;
      Vector u{p.x - own.x, p.y - own.y};
      Vector v{other.x - own.x, other.y - own.y};
      if (is_polar) {
        const double mean = (length(own) + length(other)) / 2;
        const double turn = angle(own, other) == pi ? std::copysign(pi, angle(own, p)) : angle(own, other);
        u = {(length(p) - length(own)) / mean, 2 * angle(own, p)};
        v = {(length(other) - length(own)) / mean, 2 * turn};
      }
      least = std::min(least, 1 - dot(u, v) / dot(v, v));
    }
    weights.push_back(least);
  }
  return summing_to_one(weights);
}

std::vector<double> by_direction(const std::vector<Vector>& points, Vector p) {
  std::vector<double> weights(points.size());
  const auto back_to = [&](std::size_t i) { return std::fmod(angle(points[i], p) + 2 * pi, 2 * pi); };
  std::optional<std::size_t> a;
  std::optional<std::size_t> b;
  std::optional<std::size_t> origin;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (length(points[i]) == 0) origin = i;
    if (length(points[i]) == 0) continue;
    if (!a || back_to(i) < back_to(*a)) a = i;
    if (!b || back_to(i) > back_to(*b)) b = i;
  }
  if (a && b && length(p) > 0) {
    if (const double area = cross(points[*a], points[*b]); area > 0) {
      weights[*a] = cross(p, points[*b]) / area;
      weights[*b] = cross(points[*a], p) / area;
    } else {
      const std::size_t nearer = std::abs(angle(points[*a], p)) <= std::abs(angle(points[*b], p)) ? *a : *b;
      weights[nearer] = std::clamp(dot(p, points[nearer]) / dot(points[nearer], points[nearer]), 0.0, 1.0);
    }
  }
  const double rest = std::max(0.0, 1 - std::accumulate(weights.begin(), weights.end(), 0.0));
  for (std::size_t i = 0; i < points.size(); ++i)
    weights[i] += !origin ? rest / static_cast<double>(points.size()) : origin == i ? rest : 0;
  return summing_to_one(weights);
}

}  // namespace

std::vector<double> reference_weights(model::Blend blend, const std::vector<Vector>& points, Vector input) {
  if (blend == model::Blend::linear) return on_a_line(points, input.x);
  input = {std::isnan(input.x) ? 0 : input.x, std::isnan(input.y) ? 0 : input.y};
  return blend == model::Blend::directional ? by_direction(points, input)
                                            : in_bands(points, input, blend == model::Blend::polar);
}

}  // namespace flinch::test
