#include "io/script/script_reader.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include "base/number.hpp"
#include "base/suggest.hpp"
#include "flinch/model.hpp"
#include "offline/syntax/parser.hpp"
#include "program/access.hpp"
#include "program/values.hpp"

namespace flinch::io {
namespace {

using detail::cite;
using syntax::Token;
using Kind = Command::Kind;

/// In the order of `Command::Kind`.
constexpr std::array<std::string_view, 14> verbs{"rate",   "set",  "fire",    "reset",  "tick",
                                                 "print",  "save", "restore", "send",   "why",
                                                 "expect", "seed", "use",     "samples"};

std::string_view plain(std::string_view name) { return name; }
std::string_view plain(const model::Text& name) { return name.text; }

template <class Elements>
std::unordered_map<std::string_view, std::size_t> index_by_name(const Elements& elements) {
  std::unordered_map<std::string_view, std::size_t> index;
  for (std::size_t at = 0; at < elements.size(); ++at) index.emplace(plain(elements[at].name), at);
  return index;
}

template <class... Lists>
std::string hint_among(std::string_view misspelt, const Lists&... lists) {
  detail::Suggestion suggestion(misspelt);
  const auto offer = [&](const auto& list) {
    for (const auto& element : list) suggestion.consider(plain(element.name));
  };
  (offer(lists), ...);
  return suggestion.hint();
}

std::string_view without_comment(std::string_view line) {
  Token token = syntax::next_token(line, 0);
  while (token.kind != Token::Kind::end && token.text != "#")
    token = syntax::next_token(line, token.span.end);
  return line.substr(0, token.span.begin);
}

std::string lower_case(std::string text) {
  for (char& byte : text) {
    if (byte >= 'A' && byte <= 'Z') byte = static_cast<char>(byte - 'A' + 'a');
  }
  return text;
}

std::optional<double> whole_number(std::string_view word, double least, double most) {
  const std::optional<syntax::Number> number = syntax::read_number(word);
  if (!number || std::trunc(number->value) != number->value || number->value < least || number->value > most)
    return std::nullopt;
  return number->value;
}

std::optional<std::uint64_t> wide_number(std::string_view word) {
  std::uint64_t number = 0;
  const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), number);
  return fault == std::errc() && end == word.data() + word.size() ? std::optional{number} : std::nullopt;
}

std::optional<Value> read_value(const std::string& word, ParameterType type) {
  using Int32 = std::numeric_limits<std::int32_t>;
  using Binary32 = std::numeric_limits<float>;
  if (type == ParameterType::boolean) {
    if (word == "true" || word == "false") return word == "true";
  } else if (type == ParameterType::integer) {
    if (const auto whole = whole_number(word, Int32::min(), Int32::max()))
      return static_cast<std::int32_t>(*whole);
  } else if (type == ParameterType::id) {
    if (word == "none") return no_id;
    if (const auto bits = wide_number(word)) return IdValue{*bits};
  } else {
    if (word == "nan") return Binary32::quiet_NaN();
    if (word == "inf" || word == "+inf") return Binary32::infinity();
    if (word == "-inf") return -Binary32::infinity();
    if (const auto number = syntax::read_number(word); number && std::isfinite(number->single))
      return number->single;
  }
  return std::nullopt;
}

}  // namespace

std::optional<syntax::Parsed<std::string>> read_use(std::string_view line) {
  const Token verb = syntax::next_token(line, 0);
  if (lower_case(std::string(verb.text)) != "use") return std::nullopt;
  const std::size_t open = line.find_first_not_of(" \t", verb.span.end);
  const std::size_t close =
      open < line.size() && line[open] == '"' ? line.find('"', open + 1) : std::string_view::npos;
  if (close == std::string_view::npos || close == open + 1 ||
      syntax::next_token(without_comment(line.substr(close + 1)), 0).kind != Token::Kind::end)
    return {
        {.error = {R"('use' takes a path in double quotes, as in use "hero.flinch.json")", verb.span.begin}}};
  return {{std::string(line.substr(open + 1, close - open - 1))}};
}

class ScriptReader::Line : syntax::Parser {
 public:
  Line(ScriptReader& script, std::string_view text)
      : Parser(text),
        script_(&script),
        text_(text),
        program_(&detail::Access::program(*script.definition_)),
        model_(&program_->model()) {}

  syntax::Parsed<Command> read() {
    const Token verb = token();
    const auto* const known =
        std::find(verbs.data(), verbs.data() + verbs.size(), lower_case(std::string(verb.text)));
    if (known == verbs.data() + verbs.size()) {
      refuse_verb(verb);
    } else {
      advance();
      command_.kind = static_cast<Kind>(known - verbs.data());
      arguments(verb.span.begin);
    }
    if (token().kind != Token::Kind::end) unexpected("the end of the line");
    return result(std::move(command_));
  }

 private:
  void refuse_verb(const Token& verb) {
    detail::Suggestion suggestion(verb.text);
    for (const std::string_view known : verbs) suggestion.consider(known);
    std::string hint = suggestion.hint();
    if (hint.empty())
      hint =
          "; the commands are rate, set, fire, reset, tick, print, save, restore, send, why, expect, seed, "
          "use and samples";
    if (verb.text == "/") hint = "; a comment starts with #";
    fail("unknown command " + cite(verb.text) + hint, verb.span.begin);
  }

  void arguments(std::uint32_t verb) {
    switch (command_.kind) {
      case Kind::rate: return rate();
      case Kind::set: return set();
      case Kind::tick: return tick();
      case Kind::send: return send();
      case Kind::why: return why();
      case Kind::expect: return expect();
      case Kind::seed: return seed();
      case Kind::use: return;
      case Kind::samples: return layer();
      case Kind::fire:
      case Kind::reset:
      case Kind::print: parameter(); return;
      case Kind::save: script_->saved_started_ = script_->started_; return;
      case Kind::restore:
        if (!script_->saved_started_) fail("there is no 'save' before this 'restore'", verb);
        script_->started_ = script_->saved_started_.value_or(script_->started_);
    }
  }

  [[nodiscard]] std::uint32_t here() const { return token().span.begin; }

  /// Tokens with no space between them, so that `-inf` and `1,5` are judged whole.
  std::string word(std::string_view wanted) {
    const std::uint32_t begin = here();
    if (token().kind == Token::Kind::end) unexpected(wanted);
    do {
      advance();
    } while (token().kind != Token::Kind::end && here() == since(begin).end);
    return text_of(since(begin));
  }

  void rate() {
    const std::uint32_t at = here();
    const std::string written = word("ticks a second");
    const std::optional<syntax::Number> number = syntax::read_number(written);
    if (number && number->value >= 1e-6 && number->value <= 1e6) {
      command_.dt = 1 / number->value;
    } else {
      fail("the rate must be from 0.000001 to 1000000 ticks a second, not " + cite(written), at);
    }
  }

  void tick() {
    if (token().kind != Token::Kind::end) {
      const std::uint32_t at = here();
      const std::string written = word("a number of ticks");
      const std::optional<double> count = whole_number(written, 0, 1e12);
      if (!count) fail("the number of ticks must be whole, from 0 to 1e12, not " + cite(written), at);
      command_.number = static_cast<std::uint64_t>(count.value_or(1));
    }
    if (command_.number > 0) script_->started_ = true;
  }

  void seed() {
    const std::uint32_t at = here();
    const std::string written = word("a seed");
    command_.number = wide_number(written).value_or(0);
    if (!wide_number(written))
      fail("a seed is a whole number that fits in 64 bits, not " + cite(written), at);
  }

  void expect() {
    const std::uint32_t at = here();
    command_.name = text_.substr(at);
    if (auto error = script_->expectations_->check(command_.name))
      return fail(std::move(error->message), at + error->offset);
    while (token().kind != Token::Kind::end) advance();
  }

  Value enum_value(std::string_view owner, const detail::VariableType& type) {
    const std::uint32_t at = here();
    const std::string named = name("one of the values of " + cite(owner));
    if (const auto bits = to_bits(type, EnumValue{named})) return to_value(type, *bits);
    detail::Suggestion nearest(named);
    for (const model::Text& known : type.values) nearest.consider(known.text);
    fail(cite(owner) + " has no value " + cite(named) + nearest.hint(), at);
    return false;
  }

  Value value(std::string_view owner, const detail::VariableType& variable) {
    const ParameterType type = variable.kind;
    if (type == ParameterType::enumeration) return enum_value(owner, variable);
    const std::string_view description =
        type == ParameterType::integer ? "a whole number that fits in 32 bits"
        : type == ParameterType::real  ? "a number that fits in a float"
        : type == ParameterType::id    ? "none, or a whole number that fits in 64 bits"
                                       : "true or false";
    const std::uint32_t at = here();
    const std::string written = word(description);
    const std::optional<Value> read = read_value(lower_case(written), type);
    if (!read) fail(cite(owner) + " takes " + std::string(description) + ", not " + cite(written), at);
    return read.value_or(false);
  }

  /// Resolves the name of a parameter, or for `set` of a decision, that suits the command.
  std::pair<std::string, detail::VariableType> parameter() {
    const std::uint32_t at = here();
    const bool wants_trigger = command_.kind == Kind::fire || command_.kind == Kind::reset;
    const std::string named = name(wants_trigger ? "the name of a trigger" : "the name of a parameter");
    detail::VariableType type;
    if (const auto decision = script_->decisions_.find(named); decision != script_->decisions_.end()) {
      command_.decision = decision->second;
      if (command_.kind != Kind::set) fail(cite(named) + " is a decision, which a script can only set", at);
      if (!program_->linkage->rehearsal)
        fail(cite(named) + " is a decision, which the game's own code answers here", at);
    } else if (const Result<Parameter> found = script_->definition_->parameter(named)) {
      command_.parameter = *found;
      type = type_of(*program_, detail::index_hint(*found));
      if (wants_trigger && type.kind != ParameterType::trigger)
        fail(cite(named) + " is not a trigger; use 'set'", at);
      if (!wants_trigger && type.kind == ParameterType::trigger)
        fail(cite(named) + " is a trigger, which a script can only fire or reset", at);
    } else {
      std::string hint = hint_among(named, model_->parameters, model_->decisions);
      if (hint.empty() && token().kind == Token::Kind::word && lookahead().kind != Token::Kind::end)
        hint = "; a name with spaces goes in single quotes";
      fail("unknown parameter " + cite(named) + hint, at);
    }
    return {named, type};
  }

  void set() {
    const auto [named, type] = parameter();
    if (at("=")) fail("'set' takes a name and a value, with no '='", here());
    command_.values.push_back(value(named, type));
  }

  void send() {
    const std::uint32_t at = here();
    const std::string named = name("the name of a message");
    const auto found = script_->messages_.find(named);
    if (found == script_->messages_.end())
      return fail("unknown message " + cite(named) + hint_among(named, program_->messages), at);
    if (!script_->started_) return fail("no state can take a message before the first 'tick'", at);
    const detail::MessageRecord& message = program_->messages[found->second];
    command_.name = named;
    std::vector<std::optional<Value>> given(message.fields.size());
    while (token().kind != Token::Kind::end) field(message, given);
    for (std::size_t index = 0; index < given.size(); ++index) {
      const detail::VariableType& type = program_->fields[message.fields][index].type;
      command_.values.push_back(given[index].value_or(to_value(type, type.blank())));
    }
  }

  void field(const detail::MessageRecord& message, std::vector<std::optional<Value>>& given) {
    const std::uint32_t at = here();
    const std::string named = name("a field, as in damage=3");
    const auto fields = program_->fields[message.fields];
    const auto found = std::ranges::find(fields, named, &detail::FieldRecord::name);
    if (found == fields.end())
      return fail(cite(message.name) + " has no field " + cite(named) + hint_among(named, fields), at);
    std::optional<Value>& slot = given[static_cast<std::size_t>(found - fields.begin())];
    if (slot) fail("the field " + cite(named) + " is given twice", at);
    if (!accept("=")) unexpected("'='");
    slot = value(named, found->type);
  }

  void layer() {
    const std::uint32_t at = here();
    if (!at_name()) unexpected("the name of a layer");
    command_.name = path().name;
    const Result<State> state = script_->definition_->state(command_.name);
    if (!state) return fail(state.diagnostics().front().message, at);
    if (script_->definition_->parent(*state))
      fail(cite(command_.name) + " is a state; 'samples' takes a layer", at);
  }

  void why() {
    const std::uint32_t at = here();
    if (!at_name()) unexpected("the name of a reaction or a state");
    const std::string named = path().name;
    command_.name = named;
    if (!script_->started_) fail("there is nothing to explain before the first 'tick'", at);
    if (script_->reactions_.contains(named)) return;
    const Result<State> state = script_->definition_->state(named);
    if (state) return;
    const std::string hint = hint_among(named, model_->reactions);
    fail("no reaction is named " + cite(named) +
             (hint.empty() ? ", and " + state.diagnostics().front().message : hint),
         at);
  }

  ScriptReader* script_;
  std::string_view text_;
  const detail::Program* program_;
  const Model* model_;
  Command command_;
};

ScriptReader::ScriptReader(const Agent& agent, const Source& source, detail::Expectations& expectations,
                           Report& report)
    : definition_(&agent.definition()),
      text_(source.text()),
      expectations_(&expectations),
      report_(&report),
      decisions_(index_by_name(definition_->model().decisions)),
      messages_(index_by_name(detail::Access::program(*definition_).messages)),
      reactions_(index_by_name(definition_->model().reactions)),
      started_(agent.running()) {}

std::optional<Command> ScriptReader::next() {
  while (offset_ < text_.size() && !report_->full()) {
    const std::size_t begin = offset_;
    const std::size_t end = std::min(text_.find('\n', begin), text_.size());
    offset_ = end + 1;
    if (auto use = read_use(text_.substr(begin, end - begin))) {
      if (!use->value)
        report_->error(static_cast<Place>(begin + use->error.offset), std::move(use->error.message));
      continue;
    }
    const std::string_view line = without_comment(text_.substr(begin, end - begin));
    const Token first = syntax::next_token(line, 0);
    if (first.kind == Token::Kind::end) continue;
    syntax::Parsed<Command> command = Line(*this, line).read();
    if (command.value) {
      command.value->place = static_cast<Place>(begin + first.span.begin);
      return std::move(command.value);
    }
    report_->error(static_cast<Place>(begin + command.error.offset), std::move(command.error.message));
  }
  return std::nullopt;
}

}  // namespace flinch::io
