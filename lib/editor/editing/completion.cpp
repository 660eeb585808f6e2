#include "editor/editing/completion.hpp"

#include <algorithm>

#include "editor/editing/search.hpp"
#include "editor/editing/state_tree.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::ui {
namespace {

/// What may stand at the cursor.
enum class Expected : std::uint8_t { nothing, term, operand, state, trigger, effect, event };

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

Expected slot_after(std::string_view before, Grammar grammar) {
  before = trim_end(before);
  if (before.empty() && grammar == Grammar::effect) return Expected::effect;
  if (before.empty()) return grammar == Grammar::condition ? Expected::term : Expected::operand;
  const Completion last = word_at(before, before.size());
  if (grammar == Grammar::effect &&
      (before.substr(last.begin) == "fire" || before.substr(last.begin) == "reset"))
    return Expected::trigger;
  if (last.begin < before.size() || before.back() == ')') return Expected::nothing;
  if (before.back() == '(') {
    const std::string_view call = trim_end(before.substr(0, before.size() - 1));
    const std::string_view function = call.substr(word_at(call, call.size()).begin);
    if (function == "in" || function == "finished" || function.starts_with("fading")) return Expected::state;
    if (function == "event") return Expected::event;
    if (function == "after" || function == "every") return Expected::operand;
  }
  const bool compares = std::string_view{"<>=+-*/"}.find(before.back()) != std::string_view::npos;
  return compares || grammar != Grammar::condition ? Expected::operand : Expected::term;
}

void add_states(const Model& model, std::vector<Candidate>& all) {
  const StateTree tree{model};
  for (StateIndex state = 0; state < tree.size(); ++state) {
    if (!tree.is_layer(state)) all.push_back({syntax::quote_path(tree.reference_to(state)), "state"});
  }
}

void add_events(const Model& model, std::vector<Candidate>& all) {
  for (const model::Clip& clip : model.clips) {
    for (const model::ClipEvent& event : clip.events) {
      const std::string name = syntax::quote_name(event.name.text);
      if (std::ranges::find(all, name, &Candidate::text) == all.end()) all.push_back({name, "event"});
    }
  }
}

void add_payload(const CompletionSource& source, std::vector<Candidate>& all) {
  const auto add = [&](const std::string& field) {
    all.push_back({syntax::quote_name(source.message) + '.' + syntax::quote_name(field), "message field"});
  };
  for (const model::Message& message : source.model->messages) {
    if (message.name.text != source.message) continue;
    for (const model::MessageField& field : message.fields) add(field.name.text);
    return;
  }
  for (const TypeInfo& type : source.catalog->types) {
    if (type.kind != TypeKind::message || type.name != source.message) continue;
    for (const FieldInfo& field : type.fields) add(field.name);
  }
}

/// What an enum or an id takes, if `before` ends by comparing or assigning one.
std::vector<Candidate> symbols_after(std::string_view before, const CompletionSource& source) {
  std::vector<Candidate> all;
  if (!trim_end(before).ends_with('=')) return all;
  before = before.substr(0, before.find_last_not_of(" \t=!") + 1);
  const std::string_view subject = before.substr(word_at(before, before.size()).begin);
  const auto offer = [&](const std::string& prefix, const auto& variable) {
    if (prefix + syntax::quote_name(variable.name.text) != subject) return;
    for (const model::Text& value : variable.values) all.push_back({syntax::quote_name(value.text), "value"});
    if (variable.type == ParameterType::id) all.push_back({"none", "id"});
  };
  for (const model::Parameter& parameter : source.model->parameters) offer("", parameter);
  for (const model::Message& message : source.model->messages) {
    for (const model::MessageField& field : message.fields)
      offer(syntax::quote_name(message.name.text) + '.', field);
  }
  return all;
}

void add_arithmetic(const CompletionSource& source, std::vector<Candidate>& all) {
  const bool is_effect = source.grammar == Grammar::effect;
  for (const model::Constant& constant : source.model->constants)
    all.push_back({syntax::quote_name(constant.name.text), "constant"});
  if (is_effect) all.push_back({"dt", "seconds"});
  for (const syntax::Function& function : syntax::functions) {
    if (is_effect || function.operation < syntax::Operation::damp)
      all.push_back({std::string{function.name} + '(', std::string{function.arguments} + ')'});
  }
}

std::vector<Candidate> candidates_for(Expected expected, const CompletionSource& source) {
  std::vector<Candidate> all;
  if (expected == Expected::state) add_states(*source.model, all);
  if (expected == Expected::event) add_events(*source.model, all);
  if (expected == Expected::state || expected == Expected::event || expected == Expected::nothing) return all;

  for (const model::Parameter& parameter : source.model->parameters) {
    if (expected == Expected::term ||
        (expected == Expected::trigger) == (parameter.type == ParameterType::trigger)) {
      all.push_back({syntax::quote_name(parameter.name.text), std::string{to_string(parameter.type)}});
    }
  }
  if (expected == Expected::term || expected == Expected::operand) add_payload(source, all);
  if (expected == Expected::term) {
    for (const model::Decision& decision : source.model->decisions) {
      all.push_back({syntax::quote_name(decision.name.text), "decision"});
    }
    all.insert(all.end(), {{"after(", "seconds)"},
                           {"every(", "seconds)"},
                           {"held(", "condition, seconds)"},
                           {"within(", "condition, seconds)"},
                           {"in(", "state)"},
                           {"finished(", ")"},
                           {"played(", "progress)"},
                           {"crosses(", "progress)"},
                           {"fading(", ")"},
                           {"fading_from(", "state)"},
                           {"event(", "name)"}});
  }
  if (expected == Expected::term || expected == Expected::operand) add_arithmetic(source, all);
  if (expected == Expected::effect) {
    all.insert(all.end(), {{"fire ", "trigger"}, {"reset ", "trigger"}});
    for (const TypeInfo& type : source.catalog->types) {
      if (type.kind == TypeKind::function) all.push_back({syntax::quote_name(type.name), "function"});
    }
  }
  return all;
}

}  // namespace

Completion complete(const CompletionSource& source, std::string_view text, std::size_t cursor) {
  cursor = std::min(cursor, text.size());
  Completion completion = word_at(text, cursor);
  const std::string_view word = text.substr(completion.begin, completion.end - completion.begin);
  const std::string typed = folded(text.substr(completion.begin, cursor - completion.begin));
  const bool number = !word.empty() && (word.front() == '.' || (word.front() >= '0' && word.front() <= '9'));
  if (number) return completion;

  std::vector<Candidate> all = symbols_after(text.substr(0, completion.begin), source);
  for (Candidate& candidate :
       candidates_for(slot_after(text.substr(0, completion.begin), source.grammar), source))
    all.push_back(std::move(candidate));

  std::vector<Candidate> inside;
  for (Candidate& candidate : all) {
    const std::size_t at = folded(candidate.text).find(typed);
    if (at == std::string::npos || candidate.text == word) continue;
    (at == 0 ? completion.candidates : inside).push_back(std::move(candidate));
  }
  completion.candidates.insert(completion.candidates.end(), inside.begin(), inside.end());
  return completion;
}

}  // namespace flinch::ui
