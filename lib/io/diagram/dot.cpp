#include "flinch/diagram.hpp"
#include "io/diagram/diagram.hpp"

namespace flinch::io {
namespace {

using Box = Diagram::Box;

std::string quote(const Diagram::Lines& lines, const char* margin = "") {
  std::string text = "\"";
  for (const std::string& line : lines) {
    text += &line == &lines.front() ? "" : "\\n";
    text += margin;
    for (std::size_t at = 0; at < line.size(); ++at) {
      if (line[at] == '"' || line[at] == '\\') text += '\\';
      text += line[at];
      // Graphviz reads HTML entities even in plain labels.
      if (line[at] == '&' && at + 1 < line.size() && line[at + 1] != '&' && line[at + 1] != ' ')
        text += "amp;";
    }
    text += margin;
  }
  return text + '"';
}

const char* style_of(Box::Kind kind) {
  switch (kind) {
    case Box::Kind::instant: return ", shape=hexagon, style=filled, fillcolor=\"#fdf0d5\"";
    case Box::Kind::pseudostate: return ", shape=ellipse, style=dashed";
    default: return "";
  }
}

/// A group is a cluster, and its id is that of the dot that points at its initial child.
void write(std::string& out, const Box& box, const std::string& indent) {
  if (box.boxes.empty()) {
    out += indent + box.id + " [label=" + quote({box.name}) + style_of(box.kind) + "];\n";
    return;
  }
  const std::string inner = indent + "  ";
  Diagram::Lines title{box.name};
  if (box.kind != Box::Kind::state)
    title.emplace_back(box.kind == Box::Kind::parallel ? "(parallel)" : "(instant)");
  out += indent + "subgraph cluster_" + box.id + " {\n";
  out += inner + "label=" + quote(title) +
         "; style=" + (box.kind == Box::Kind::parallel ? "\"rounded,dashed\"" : "rounded") + ";\n";
  out += inner + box.id + " [label=\"\", shape=point, width=0.1, fillcolor=black];\n";
  for (const Box& child : box.boxes) write(out, child, inner);
  for (const Box& child : box.boxes) {
    const bool is_region = box.kind == Box::Kind::parallel && child.kind != Box::Kind::pseudostate;
    if (child.id != box.initial && !is_region) continue;
    out += inner + box.id + " -> " + child.id + ";\n";
  }
  out += indent + "}\n";
}

}  // namespace

std::string to_dot(const AnyDefinition& definition) {
  const Diagram diagram(definition);
  std::string out =
      "digraph flinch {\n"
      "  newrank=true; ranksep=0.5; nodesep=0.4; fontname=Helvetica; labeljust=l; color=\"#8a94a3\";\n"
      "  node [shape=box, style=\"rounded,filled\", fillcolor=\"#e3ecf9\", fontname=Helvetica, "
      "fontsize=12];\n"
      "  edge [fontname=Helvetica, fontsize=10, color=\"#4a5568\", arrowsize=0.7];\n";
  for (const Box& layer : diagram.layers) write(out, layer, "  ");
  for (const Diagram::Arrow& arrow : diagram.arrows) {
    out += "  " + arrow.from + " -> " + arrow.to + " [label=" + quote(arrow.label, " ");
    out += arrow.uses_stack ? ", style=dashed];\n" : "];\n";
  }
  if (!diagram.reactions.empty()) {
    out += "  subgraph cluster_reactions {\n    label=Reactions; style=rounded;\n";
    for (std::size_t i = 0; i < diagram.reactions.size(); ++i) {
      const std::string id = 'r' + std::to_string(i);
      out += "    " + id + " [label=" + quote(diagram.reactions[i]) +
             ", shape=note, style=filled, fillcolor=\"#e6f4e6\"];\n";
      if (i > 0) out += "    r" + std::to_string(i - 1) + " -> " + id + " [style=invis];\n";
    }
    out += "  }\n";
  }
  return out + "}\n";
}

}  // namespace flinch::io
