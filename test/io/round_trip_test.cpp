#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "io/helpers.hpp"
#include "support/random_model.hpp"
#include "support/widen.hpp"

namespace flinch::test {
namespace {

constexpr std::uint64_t seeds = 40;

/// Spells out all that a model says, without the code under test. `Json` is compared through its own text.
class Dump {
 public:
  explicit Dump(const Model& m) {
    all(m.parameters, m.decisions, m.messages, m.reactions, m.layers, m.queue, m.meta);
  }

  std::string text;

 private:
  template <class... Parts>
  void all(const Parts&... parts) {
    ((add(parts), text += ','), ...);
    text += '\n';
  }
  template <class T>
  void add(const std::vector<T>& items) {
    for (const T& item : items) all(item);
  }
  template <class T>
  void add(const std::optional<T>& item) {
    if (item) all(*item);
  }
  template <class T>
  requires std::is_integral_v<T> || std::is_enum_v<T>
  void add(T number) { text += std::to_string(static_cast<std::int64_t>(number)); }
  void add(double number) { add(std::bit_cast<std::int64_t>(number)); }
  void add(const Value& value) { all(value.index(), widen(value)); }
  void add(const std::string& string) { text += string; }
  void add(const model::Text& t) { add(t.text); }
  void add(const Json& json) { add(io::to_text(json)); }
  void add(const model::Parameter& p) {
    all(p.name, p.type, p.value, p.buffer, p.latch, p.formerly, p.meta, p.value_text, p.buffer_text,
        p.values);
  }
  void add(const model::Constant& c) { all(c.name, c.value); }
  void add(const model::WeightedTarget& w) { all(w.target, w.weight); }
  void add(const model::Action& a) { all(a.type, a.fields, a.meta); }
  void add(const model::Decision& d) { all(d.name, d.type, d.fields, d.meta); }
  void add(const model::MessageField& f) { all(f.name, f.type, f.values); }
  void add(const model::Message& m) { all(m.name, m.fields, m.meta); }
  void add(const model::Reaction& r) {
    all(r.name, r.when, r.group, r.enter, r.run, r.exit, r.actions, r.meta);
  }
  void add(const model::Transition& t) {
    all(t.on, t.when, t.move, t.target, t.otherwise, t.priority, t.hold, t.reenter, t.history, t.clear_stack,
        t.run, t.meta, t.targets, t.force);
  }
  void add(const model::State& s) {
    all(s.name, s.states, s.initial, s.parallel, s.instant, s.enter, s.run, s.exit, s.suspend, s.resume,
        s.actions, s.transitions, s.stack, s.restart_on_restore, s.formerly, s.meta, s.locked, s.defer);
  }
};

/// Adds what random models leave out.
Model rich_model(std::uint64_t seed) {
  Model model = random_model(seed);
  const Json meta = Json::object({{"position", Json::array({-3, 0.25})}, {"note", "a \"b\" // c"}});
  const std::vector<model::Action> actions{{"Walk", Json::object({{"speed", 2}}), meta}, {"Wait"}};
  const auto annotate_first = [&](auto& elements) {
    if (!elements.empty()) elements[0].meta = meta;
  };
  model.meta = meta;
  model.queue = 3;
  model.parameters.push_back({.name = "renamed", .formerly = {"old"}, .meta = meta});
  model.reactions.push_back({.name = "acts", .actions = actions, .meta = meta});
  model.layers.push_back({.name = "extra",
                          .actions = actions,
                          .transitions = {{.meta = meta}},
                          .formerly = {"older"},
                          .meta = meta});
  model.layers.back().restart_on_restore = true;
  annotate_first(model.decisions);
  annotate_first(model.messages);
  return model;
}

/// The same JSON as an untidy author might write it, with a numbered comment in some of its gaps.
std::string scribble_on(const std::string& text, Random& random, std::vector<std::string>& comments) {
  std::string result;
  const auto gap = [&] {
    if (!random.chance(12)) return;
    const std::string comment = "note " + std::to_string(comments.size()) + " \"], {";
    comments.push_back(comment);
    const std::array forms{" // " + comment + "\n", "/* " + comment + " */", "\n\n\t/*\n" + comment + "**/ ",
                           "\n//" + comment + "\n"};
    result += random.pick(forms);
  };
  bool quoted = false;
  char last = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    const bool punctuation = !quoted && std::string_view("{}[],:").find(byte) != std::string_view::npos;
    const bool closes = punctuation && (byte == '}' || byte == ']');
    if (closes && last != '{' && last != '[' && random.chance(20)) result += ',';
    if (punctuation) gap();
    result += byte;
    if (punctuation) gap();
    if (byte == '\\') result += text[++at];
    if (byte == '"') quoted = !quoted;
    if (byte != ' ' && byte != '\n') last = byte;
  }
  return result;
}

template <class T>
void shuffle(std::vector<T>& items, Random& random) {
  for (std::size_t size = items.size(); size > 1; --size)
    std::swap(items[size - 1], items[random.below(size)]);
}

/// Renames, reorders, nests and adds, but removes nothing.
void rearrange(model::State& state, Random& random) {
  if (random.chance(30)) state.name.text += " renamed";
  if (random.chance(20)) state.enter.emplace_back("added");
  if (random.chance(20)) state.meta.set("added", Json::array({1, 2}));
  shuffle(state.transitions, random);
  shuffle(state.run, random);
  shuffle(state.states, random);
  for (model::State& child : state.states) {
    rearrange(child, random);
    if (random.chance(20)) child = {.name = "wrapper", .states = {child}};
  }
}

/// Removes, copies, and moves parts to where they do not belong.
void ransack(model::State& state, const Model& stranger, Random& random) {
  if (!state.transitions.empty() && random.chance(50)) state.transitions.erase(state.transitions.begin());
  if (!state.states.empty() && random.chance(30)) state.states.push_back(state.states.front());
  if (random.chance(30)) state.enter.swap(state.exit);
  if (random.chance(20)) state.run = {state.name};
  if (random.chance(20)) state.meta = stranger.meta;
  if (random.chance(20)) state.place = static_cast<Place>(random.below(400));
  for (model::State& child : state.states) ransack(child, stranger, random);
}

TEST_CASE("load, save, load changes nothing") {
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    const Model model = rich_model(seed);
    const std::string text = io::to_text(model);
    const Model loaded = must(io::parse(text));
    REQUIRE(Dump(loaded).text == Dump(model).text);
    REQUIRE(io::to_text(loaded) == text);
  }
}

TEST_CASE("any edit of any layout is saved, and rearranging loses no comment") {
  const Model stranger = must(io::parse(R"({"meta": [{"a": 1}, [2], "b"], "flinch": 1})"));
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<std::string> comments;
    const std::string text = scribble_on(io::to_text(rich_model(seed)), random, comments);
    Model model = must(io::parse(text));
    REQUIRE(io::to_text(model) == text);

    shuffle(model.parameters, random);
    shuffle(model.reactions, random);
    model.parameters[0].name.text += " renamed";
    for (model::State& layer : model.layers) rearrange(layer, random);
    const std::string saved = io::to_text(model);
    REQUIRE(Dump(must(io::parse(saved))).text == Dump(model).text);
    std::erase_if(comments,
                  [&](const std::string& comment) { return saved.find(comment) != std::string::npos; });
    REQUIRE(comments == std::vector<std::string>());

    for (model::State& layer : model.layers) ransack(layer, stranger, random);
    REQUIRE(Dump(must(io::parse(io::to_text(model)))).text == Dump(model).text);
  }
}

}  // namespace
}  // namespace flinch::test
