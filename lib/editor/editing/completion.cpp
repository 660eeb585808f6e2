#include "editor/editing/completion.hpp"

#include <algorithm>

#include "editor/editing/outline.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::ui {
namespace {

/// What may stand at the cursor.
enum class Slot : std::uint8_t { nothing, term, operand, state, trigger, effect };

bool is_name_byte(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
         byte == '_' || byte == '.' || byte == '/' || static_cast<unsigned char>(byte) >= 0x80;
}

/// The name, quoted or not, that the cursor is in or just after.
Completion word_at(std::string_view text, std::size_t cursor) {
  Completion word;
  bool quoted = false;
  for (; word.end < text.size(); ++word.end) {
    const char byte = text[word.end];
    if (byte == '\'') quoted = !quoted;
    if (quoted || byte == '\'' || is_name_byte(byte)) continue;
    if (word.end >= cursor) break;
    word.begin = word.end + 1;
  }
  if (quoted) word.end = cursor;
  return word;
}

std::string_view trim_end(std::string_view text) { return text.substr(0, text.find_last_not_of(" \t") + 1); }

Slot slot_after(std::string_view before, Grammar grammar) {
  before = trim_end(before);
  if (before.empty()) return grammar == Grammar::condition ? Slot::term : Slot::effect;
  const Completion last = word_at(before, before.size());
  if (grammar == Grammar::effect && before.substr(last.begin) == "fire") return Slot::trigger;
  if (last.begin < before.size() || before.back() == ')') return Slot::nothing;
  if (before.back() == '(') {
    const std::string_view call = trim_end(before.substr(0, before.size() - 1));
    const std::string_view function = call.substr(word_at(call, call.size()).begin);
    if (function == "in") return Slot::state;
    if (function == "after") return Slot::operand;
  }
  const bool compares = before.back() == '<' || before.back() == '>' || before.back() == '=';
  return compares || grammar == Grammar::effect ? Slot::operand : Slot::term;
}

void add_states(const Model& model, std::vector<Candidate>& all) {
  const Outline outline{model};
  for (StateIndex state = 0; state < outline.size(); ++state) {
    if (!outline.is_layer(state)) all.push_back({syntax::quote_path(outline.reference_to(state)), "state"});
  }
}

void add_payload(const Vocabulary& vocabulary, std::vector<Candidate>& all) {
  const auto add = [&](const std::string& field) {
    all.push_back(
        {syntax::quote_name(vocabulary.message) + '.' + syntax::quote_name(field), "message field"});
  };
  for (const model::Message& message : vocabulary.model->messages) {
    if (message.name.text != vocabulary.message) continue;
    for (const model::MessageField& field : message.fields) add(field.name.text);
    return;
  }
  for (const TypeInfo& type : vocabulary.catalog->types) {
    if (type.kind != TypeKind::message || type.name != vocabulary.message) continue;
    for (const FieldInfo& field : type.fields) add(field.name);
  }
}

std::vector<Candidate> candidates_for(Slot slot, const Vocabulary& vocabulary) {
  std::vector<Candidate> all;
  if (slot == Slot::state) add_states(*vocabulary.model, all);
  if (slot == Slot::state || slot == Slot::nothing) return all;

  for (const model::Parameter& parameter : vocabulary.model->parameters) {
    if (slot == Slot::term || (slot == Slot::trigger) == (parameter.type == ParameterType::trigger)) {
      all.push_back({syntax::quote_name(parameter.name.text), std::string{to_string(parameter.type)}});
    }
  }
  if (slot == Slot::term || slot == Slot::operand) add_payload(vocabulary, all);
  if (slot == Slot::term) {
    for (const model::Decision& decision : vocabulary.model->decisions) {
      all.push_back({syntax::quote_name(decision.name.text), "decision"});
    }
    all.insert(all.end(), {{"after(", "seconds)"},
                           {"held(", "condition, seconds)"},
                           {"within(", "condition, seconds)"},
                           {"in(", "state)"}});
  }
  if (slot == Slot::effect) {
    all.push_back({"fire ", "trigger"});
    for (const TypeInfo& type : vocabulary.catalog->types) {
      if (type.kind == TypeKind::function) all.push_back({syntax::quote_name(type.name), "function"});
    }
  }
  return all;
}

/// Without quotes or ASCII capitals.
std::string folded(std::string_view text) {
  std::string result;
  for (const char byte : text) {
    if (byte != '\'') result += byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
  }
  return result;
}

}  // namespace

Completion complete(const Vocabulary& vocabulary, std::string_view text, std::size_t cursor) {
  cursor = std::min(cursor, text.size());
  Completion completion = word_at(text, cursor);
  const std::string_view word = text.substr(completion.begin, completion.end - completion.begin);
  const std::string typed = folded(text.substr(completion.begin, cursor - completion.begin));
  const bool number = !word.empty() && (word.front() == '.' || (word.front() >= '0' && word.front() <= '9'));
  if (number) return completion;

  std::vector<Candidate> inside;
  for (Candidate& candidate :
       candidates_for(slot_after(text.substr(0, completion.begin), vocabulary.grammar), vocabulary)) {
    const std::size_t at = folded(candidate.text).find(typed);
    if (at == std::string::npos || candidate.text == word) continue;
    (at == 0 ? completion.candidates : inside).push_back(std::move(candidate));
  }
  completion.candidates.insert(completion.candidates.end(), inside.begin(), inside.end());
  return completion;
}

}  // namespace flinch::ui
