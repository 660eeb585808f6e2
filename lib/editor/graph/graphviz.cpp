#include "editor/graph/graphviz.hpp"

#ifdef FLINCH_HAS_GRAPHVIZ

#include <gvc.h>

#include <map>
#include <string>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define FLINCH_CHECKS_LEAKS
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) && !defined(_MSC_VER) && !defined(FLINCH_CHECKS_LEAKS)
#define FLINCH_CHECKS_LEAKS
#endif
#ifdef FLINCH_CHECKS_LEAKS
#include <sanitizer/lsan_interface.h>
#endif

namespace flinch::ui {
namespace {

/// Graphviz reads inches and answers in points. Sizes go in as whole "inches", one to a grid cell, because it
/// reads fractions by the locale.
constexpr float points_per_cell = 72;

std::string cells(float pixels) { return std::to_string(std::lround(pixels / grid)); }

/// Older versions take `char*`.
void set(void* object, std::string name, std::string value) {
  std::string fallback;
  agsafeset(object, name.data(), value.data(), fallback.data());
}

}  // namespace

bool rank_with_graphviz(std::vector<Box>& boxes, const std::vector<Link>& links, Flow flow) {
#ifdef FLINCH_CHECKS_LEAKS
  // Graphviz 2.43 loses about 8 KB a layout, however it is cleaned up.
  const __lsan::ScopedDisabler not_ours;
#endif
  const agerrlevel_t reporting = agseterr(AGMAX);
  GVC_t* context = gvContext();
  std::string name = "states";
  Agraph_t* graph = agopen(name.data(), Agdirected, nullptr);
  set(graph, "rankdir", flow == Flow::across ? "LR" : "TB");
  set(graph, "ranksep", cells(flow == Flow::across ? 80 : 60));
  set(graph, "nodesep", cells(flow == Flow::across ? 50 : 70));
  set(graph, "splines", "none");

  std::map<std::size_t, Agnode_t*> nodes;
  for (const Link& link : links) nodes[link.first] = nodes[link.second] = nullptr;
  for (auto& [index, node] : nodes) {
    name = std::to_string(index);
    node = agnode(graph, name.data(), 1);
    set(node, "label", "");
    set(node, "shape", "box");
    set(node, "width", cells(boxes[index].size().x));
    set(node, "height", cells(boxes[index].size().y));
  }
  for (const Link& link : links) agedge(graph, nodes[link.first], nodes[link.second], nullptr, 1);

  const bool done = gvLayout(context, graph, "dot") == 0;
  if (done) {
    for (const auto& [index, node] : nodes) {
      const pointf at = ND_coord(node);
      const Point centre =
          Point{static_cast<float>(at.x), static_cast<float>(-at.y)} * (grid / points_per_cell);
      boxes[index] = boxes[index].moved(snapped(centre - boxes[index].centre()));
    }
    gvFreeLayout(context, graph);
  }
  agclose(graph);
  gvFreeContext(context);
  agseterr(reporting);
  return done;
}

}  // namespace flinch::ui

#else

bool flinch::ui::rank_with_graphviz(std::vector<Box>&, const std::vector<Link>&, Flow) { return false; }

#endif
