#include "offline/bake/bake.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>

#include "base/suggest.hpp"
#include "offline/bake/spelling.hpp"
#include "program/access.hpp"
#include "program/expansion.hpp"

namespace flinch::detail {
namespace {

using Names = std::vector<std::string>;

/// What the definition's own namespace has besides its handles.
const std::array<std::string_view, 9> own_names{"baked", "file",  "parameters", "reactions", "states",
                                                "enums", "clips", "events",     "messages"};

std::string view_of(std::string_view text) {
  return "{" + cpp::literal(text) + ", " + std::to_string(text.size()) + "}";
}

std::string key_and_index(std::uint64_t key, std::size_t index) {
  return std::to_string(key) + "U, " + std::to_string(index);
}

template <class Records, class Name>
Names names_of(const Records& records, const Name& name) {
  Names names;
  for (const auto& record : records) names.emplace_back(std::invoke(name, record));
  return names;
}

/// As a file may name it: the shortest tail of its path that fits no other state.
std::string shortest_tail(const Program& program, StateIndex state) {
  std::string tail{program.state_labels[state].name};
  for (StateIndex above = program.states[state].parent; above != no_state;
       above = program.states[above].parent) {
    const auto matches = match_tail(program, program.by_tail, tail);
    if (matches.size() == 1 && matches.front() == state) break;
    tail.insert(0, "/").insert(0, program.state_labels[above].name);
  }
  return tail;
}

/// Writes the handles, which are the inside of the definition's namespace.
class HandleWriter {
 public:
  explicit HandleWriter(const Program& program) : program_(program) {
    write_enums();
    write_parameters();
    write_scope("inline namespace reactions", names_of(program.reaction_labels, &Label::name),
                [&](std::size_t index) {
                  return Constant{
                      "::flinch::Reaction",
                      maker("reaction") + key_and_index(program.reactions[index].key, index) + ")"};
                });
    Names tails;
    for (std::size_t state = 0; state < program.states.size(); ++state)
      tails.push_back(shortest_tail(program, static_cast<StateIndex>(state)));
    write_scope("inline namespace states", tails, [&](std::size_t index) {
      return Constant{"::flinch::State",
                      maker("state") + key_and_index(program.states[index].key, index) + ")"};
    });
    write_names("clips", "::flinch::ClipName", names_of(program.clips, &Clip::name));
    write_names("events", "::flinch::EventName", names_of(program.event_names, std::identity{}));
    write_names("messages", "::std::string_view", names_of(program.messages, &MessageRecord::name));
  }

  std::string code;
  /// The identifiers that came from the user's names.
  std::set<std::string> words;

 private:
  struct Constant {
    std::string type;
    std::string value;
  };

  static std::string maker(std::string_view what) {
    return "::flinch::detail::HandleMaker::" + std::string{what} + "(";
  }

  Names spell_all(const Names& names, const std::vector<std::string_view>& taken = {}) {
    Names spelt = cpp::identifiers(names, taken);
    words.insert(spelt.begin(), spelt.end());
    return spelt;
  }

  template <class Make>
  void write_scope(std::string_view scope, const Names& names, const Make& make) {
    if (names.empty()) return;
    const bool is_inline = scope.starts_with("inline");
    const Names spelt =
        spell_all(names, {own_names.begin(), is_inline ? own_names.end() : own_names.begin()});
    code.append("\n").append(scope).append(" {\n");
    for (std::size_t index = 0; index < names.size(); ++index) {
      const Constant constant = make(index);
      if (spelt[index] != names[index]) code += "/// " + cpp::literal(names[index]) + "\n";
      code += "inline constexpr " + constant.type + " " + spelt[index] + " = " + constant.value + ";\n";
    }
    code += "}\n";
  }

  void write_names(const std::string& scope, const std::string& type, const Names& names) {
    write_scope("namespace " + scope, names, [&](std::size_t index) {
      return Constant{type, "{::std::string_view" + view_of(names[index]) + "}"};
    });
  }

  /// One for each enum parameter, and for each enum field of a message.
  void write_enums() {
    Names names;
    std::vector<std::span<const model::Text>> lists;
    std::vector<std::size_t> parameters;
    const auto add = [&](std::string name, const VariableType& type) {
      if (type.kind != ParameterType::enumeration) return false;
      names.push_back(std::move(name));
      lists.push_back(type.values);
      return true;
    };
    for (std::size_t index = 0; index < program_.parameters.size(); ++index) {
      if (add(std::string{program_.parameter_labels[index].name}, type_of(program_, index)))
        parameters.push_back(index);
    }
    for (const MessageRecord& message : program_.messages) {
      for (const FieldRecord& field : program_.fields[message.fields])
        add(std::string{message.name} + '.' + std::string{field.name}, field.type);
    }
    if (names.empty()) return;
    const Names spelt = spell_all(names, {"describe"});
    code += "\nnamespace enums {\n";
    for (std::size_t index = 0; index < names.size(); ++index) write_enum(spelt[index], lists[index]);
    code += "}\n";
    for (std::size_t place = 0; place < parameters.size(); ++place) enums_[parameters[place]] = spelt[place];
  }

  void write_enum(const std::string& type, std::span<const model::Text> values) {
    const Names names = names_of(values, &model::Text::text);
    const Names spelt = spell_all(names);
    code += "enum class " + type + " {\n";
    for (const std::string& value : spelt) code += "  " + value + ",\n";
    // No name of the user's becomes `_values`.
    code += "};\ninline void describe(::flinch::Values<" + type + ">& _values) {\n";
    for (std::size_t index = 0; index < names.size(); ++index)
      code += "  _values.add(" + view_of(names[index]) + ", " + type + "::" + spelt[index] + ");\n";
    code += "}\n";
  }

  void write_parameters() {
    write_scope("inline namespace parameters", names_of(program_.parameter_labels, &Label::name),
                [&](std::size_t index) {
                  constexpr std::array<const char*, 6> types{"Bool", "Int", "Float", "Trigger", "Enum", "Id"};
                  const ParameterRecord& record = program_.parameters[index];
                  std::string type = std::string{"::flinch::"} + types[static_cast<std::size_t>(record.type)];
                  if (enums_.contains(index)) type += "<enums::" + enums_[index] + ">";
                  return Constant{type, maker("parameter<" + type + ">") +
                                            key_and_index(program_.keys[index], index) + ", " +
                                            std::to_string(record.cell.index) + ", " +
                                            std::to_string(record.cell.bit) + ")"};
                });
  }

  const Program& program_;
  /// By parameter.
  std::map<std::size_t, std::string> enums_;
};

/// Whatever macros the game has, `code` means the same, and they are as they were afterwards.
std::string without_macros(const std::set<std::string>& words, const std::string& code) {
  std::string before;
  std::string after;
  for (const std::string& word : words) {
    if (word.find('\\') != std::string::npos) continue;
    before += "#pragma push_macro(\"" + word + "\")\n#undef " + word + "\n";
    after += "#pragma pop_macro(\"" + word + "\")\n";
  }
  return "// Any of these names may be a macro in the game.\n" + before + "\n" + code + "\n" + after;
}

std::string as_numbers(std::span<const std::byte> bytes) {
  constexpr std::size_t per_line = 24;
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); ++at)
    text += (at % per_line == 0 ? "\n    " : "") + std::to_string(static_cast<unsigned>(bytes[at])) + ',';
  return text;
}

/// The inside of the source file's namespace.
std::string definition_of(const Packed& packed) {
  const auto named_if = [](bool is_needed, const std::string& name) {
    return is_needed ? "::flinch::detail::" + name : "nullptr";
  };
  std::string features;
  for (const NamedFeature& feature : packed.features)
    features += "\n    " + named_if(true, std::string{feature.name}) + ',';
  std::string stages;
  for (std::size_t kind = 0; kind < packed.stages.size(); ++kind)
    stages += "\n    " + named_if(packed.stages[kind], "make_stage<" + std::to_string(kind) + ">") + ',';

  std::string code = "static constexpr unsigned char _bytes[] = {" + as_numbers(packed.bytes) + "\n};\n";
  if (!features.empty())
    code += "static constexpr ::flinch::detail::AddFeature _features[] = {" + features + "\n};\n";
  return code + "static constexpr ::flinch::detail::MakeStage _stages[] = {" + stages +
         "\n};\n\nconstinit const ::flinch::Baked baked{_bytes, " + (features.empty() ? "{}" : "_features") +
         ", _stages, " + named_if(packed.has_json, "read_json") + ", " +
         named_if(packed.has_clip_files, "read_clip_files") + "};\n";
}

/// The parts of `a::b`.
Names split_scopes(std::string_view text) {
  Names parts;
  for (std::size_t begin = 0, end = 0; !text.empty() && end != std::string_view::npos; begin = end + 2) {
    end = text.find("::", begin);
    parts.emplace_back(text.substr(begin, end - begin));
  }
  return parts;
}

}  // namespace

Result<BakedCode> bake(const AnyDefinition& definition, const BakeNames& names) {
  const Program& program = Access::program(definition);
  Names scopes = split_scopes(names.outer_namespace);
  if (std::ranges::any_of(scopes, [](const std::string& scope) { return cpp::identifier(scope) != scope; }))
    return Diagnostic{.message = cite(names.outer_namespace) + " is not a namespace such as game::enemies"};
  if (names.header.find_first_of("\"\\\r\n") != std::string::npos)
    return Diagnostic{.message = "C++ cannot include a file named " + cite(names.header)};

  std::string_view stem = file_name(program.model());
  for (const std::string_view extension : {".json", ".flinch"})
    stem.remove_suffix(stem.ends_with(extension) ? extension.size() : 0);
  scopes.push_back(cpp::identifiers({std::string{stem}}, {"std", "flinch", "boost", "main"}).front());
  std::string scope = scopes.front();
  for (const std::string& inner : std::span{scopes}.subspan(1)) scope += "::" + inner;

  HandleWriter handles{program};
  handles.words.insert(scopes.begin(), scopes.end());
  const std::string notice =
      std::string{baked_mark} + " from " + cpp::literal(file_name(program.model())) + ". Do not edit it.\n";
  const std::string own =
      "/// For `flinch::link`.\nextern const ::flinch::Baked baked;\n"
      "/// The file that it was baked from, for hot reload.\ninline constexpr char file[] = " +
      cpp::literal(program.model().source->name()) + ";\n";
  const std::string header =
      notice + "#pragma once\n\n#include <flinch/baked.hpp>\n\n" +
      without_macros(handles.words, "namespace " + scope + " {\n\n" + own + handles.code + "\n}\n");

  const std::string data = "namespace " + scope + " {\n\n" + definition_of(pack(definition)) + "\n}\n";
  return BakedCode{header, notice + "#include \"" + names.header + "\"\n\n" +
                               without_macros({scopes.begin(), scopes.end()}, data)};
}

}  // namespace flinch::detail
