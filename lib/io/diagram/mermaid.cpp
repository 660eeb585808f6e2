#include <algorithm>

#include "flinch/diagram.hpp"
#include "io/diagram/diagram.hpp"

namespace flinch::io {
namespace {

using Box = Diagram::Box;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool is_word(char c) {
  return is_digit(c) || (lower(c) >= 'a' && lower(c) <= 'z') || static_cast<unsigned char>(c) > 127;
}

bool starts_with_word(std::string_view text, std::string_view word) {
  return text.size() >= word.size() && std::equal(word.begin(), word.end(), text.begin(),
                                                  [](char wanted, char c) { return lower(c) == wanted; });
}

/// A label passes through Mermaid's grammar, Markdown and HTML, so only what is harmless in all three stays.
bool is_plain(std::string_view line, std::size_t at) {
  const char before = at > 0 ? line[at - 1] : '\0';
  const char after = at + 1 < line.size() ? line[at + 1] : '\0';
  // Mermaid acts on these wherever they stand in a line.
  for (const std::string_view keyword : {"direction ", "style", "classdef"}) {
    if (starts_with_word(line.substr(at), keyword)) return false;
  }
  switch (line[at]) {
    case ' ': return before != '\0' && after != '\0';
    case '_': return is_word(before) && is_word(after);
    case '.':
    case '-': return is_digit(after);
    case '&': return after == '&' || after == ' ' || after == '\0';
    case '<':
    case '>': return before == ' ' && (after == ' ' || after == '=');
    case '=':
    case '+': return at > 0;
    case ')': return line.find_first_not_of("0123456789") < at;
    default: return is_word(line[at]) || std::string_view("!'(,/|?").find(line[at]) != std::string_view::npos;
  }
}

std::string escape(const Diagram::Lines& lines) {
  std::string text;
  for (const std::string& line : lines) {
    if (!text.empty()) text += "<br>";
    for (std::size_t at = 0; at < line.size(); ++at) {
      text += is_plain(line, at) ? std::string(1, line[at]) : '#' + std::to_string(line[at]) + ';';
    }
  }
  return text;
}

void write(std::string& out, const Box& box, const std::string& indent) {
  const char* note = box.kind == Box::Kind::parallel  ? " (parallel)"
                     : box.kind == Box::Kind::instant ? " (instant)"
                                                      : "";
  out += indent + "state \"" + escape({box.name}) + note + "\" as " + box.id;
  if (box.boxes.empty()) {
    out += '\n';
    return;
  }
  out += " {\n";
  const std::string inner = indent + "  ";
  for (const Box& child : box.boxes) write(out, child, inner);
  if (!box.initial.empty()) out += inner + "[*] --> " + box.initial + '\n';
  out += indent + "}\n";
}

}  // namespace

std::string to_mermaid(const AnyDefinition& definition) {
  const Diagram diagram(definition);
  std::string out = "stateDiagram-v2\n";
  for (const Box& layer : diagram.layers) write(out, layer, "  ");
  for (const Diagram::Arrow& arrow : diagram.arrows) {
    out += "  " + arrow.from + " --> " + arrow.to + (arrow.label.empty() ? "" : " : " + escape(arrow.label)) +
           '\n';
  }
  if (!diagram.reactions.empty()) {
    out += "  state \"Reactions\" as reactions {\n    direction LR\n";
    for (std::size_t i = 0; i < diagram.reactions.size(); ++i) {
      out += "    state \"" + escape(diagram.reactions[i]) + "\" as r" + std::to_string(i) + '\n';
    }
    out += "  }\n";
  }
  return out;
}

}  // namespace flinch::io
