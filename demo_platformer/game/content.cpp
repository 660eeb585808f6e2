#include "game/content.hpp"

#include <algorithm>
#include <memory>

#include "flinch/io.hpp"
#include "flinch/registry.hpp"
#include "game/bindings.hpp"
#include "game/files.hpp"
#include "game/game.hpp"
#include "game/line_reader.hpp"

namespace demo {
namespace {

constexpr std::string_view definition_suffix = ".flinch.json";
constexpr std::string_view level_suffix = ".level";

std::optional<std::string> text_of(const flinch::Result<std::string>& read) {
  return read ? std::optional{*read} : std::nullopt;
}

}  // namespace

void add_once(flinch::Diagnostics& all, const flinch::Diagnostic& one) {
  const auto is_same = [&](const flinch::Diagnostic& other) {
    return other.file == one.file && other.line == one.line && other.message == one.message;
  };
  if (std::ranges::none_of(all, is_same)) all.push_back(one);
}

const flinch::Diagnostics& DefinitionFile::refresh(const flinch::Registry& registry,
                                                   const flinch::io::FileReader& read) {
  const auto is_unchanged = [&](const auto& known) { return text_of(read(known.first)) == known.second; };
  if (!texts_.empty() && std::ranges::all_of(texts_, is_unchanged)) return errors_;

  texts_.clear();
  const flinch::Result<flinch::Model> model = flinch::io::load(path_, [&](const std::string& path) {
    flinch::Result<std::string> text = read(path);
    texts_[path] = text_of(text);
    return text;
  });
  errors_ = model ? compile(*model, registry) : model.diagnostics();
  if (errors_.empty()) ++version_;
  return errors_;
}

template <class Context, class Ports>
flinch::Diagnostics Behaviour<Context, Ports>::compile(const flinch::Model& model,
                                                       const flinch::Registry& registry) {
  const auto compiled = definition_ ? definition_->revise(model) : flinch::compile<Context>(model, registry);
  if (!compiled) return compiled.diagnostics();

  PortFinder find(*compiled);
  Ports ports;
  ports.connect(find);
  if (find.errors().empty()) {
    definition_ = *compiled;
    ports_ = ports;
  }
  return find.errors();
}

template class Behaviour<Actor, CharacterPorts>;
template class Behaviour<Game, FlowPorts>;
template class Behaviour<flinch::NoContext, DifficultyPorts>;
template class Behaviour<flinch::NoContext, SwarmPorts>;

Content::Content(std::string folder, std::vector<std::string> themes)
    : folder_(std::move(folder)),
      themes_(std::move(themes)),
      registry_(std::make_unique<flinch::Registry>()),
      flow_(folder_ + "/rules/flow.flinch.json"),
      difficulty_(folder_ + "/rules/difficulty.flinch.json"),
      swarm_(folder_ + "/rules/swarm.flinch.json") {
  bind_movement(*registry_);
  bind_encounters(*registry_);
  bind_flow(*registry_);
}

Content::~Content() = default;

flinch::Result<std::unique_ptr<Content>> Content::open(std::string folder, std::vector<std::string> themes) {
  std::unique_ptr<Content> content(new Content(std::move(folder), std::move(themes)));
  if (flinch::Diagnostics errors = content->refresh(); !errors.empty()) return errors;
  return content;
}

flinch::Diagnostics Content::refresh() {
  flinch::Diagnostics errors;
  const flinch::io::FileReader read = reader_ ? reader_ : flinch::io::read_file;
  reloaded_.clear();
  const auto refresh_file = [&](DefinitionFile& file) {
    const int version = file.version();
    for (const flinch::Diagnostic& error : file.refresh(*registry_, read)) add_once(errors, error);
    const std::size_t name = file.path().rfind('/') + 1;
    if (file.version() != version)
      reloaded_.push_back(file.path().substr(name, file.path().size() - name - definition_suffix.size()));
  };
  std::vector<std::string> names = names_in(folder_ + "/behaviours", definition_suffix);
  if (std::find(names.begin(), names.end(), "hero") == names.end()) names.emplace_back("hero");
  for (const std::string& name : names) {
    refresh_file(kinds_.try_emplace(name, folder_ + "/behaviours/" + name + ".flinch.json").first->second);
  }
  refresh_file(flow_);
  refresh_file(difficulty_);
  refresh_file(swarm_);
  return errors;
}

LevelNames Content::level_names() const {
  LevelNames names{.themes = themes_, .levels = names_in(folder_ + "/levels", level_suffix)};
  for (const auto& [name, kind] : kinds_) {
    if (kind.loaded()) names.kinds.push_back(name);
  }
  return names;
}

flinch::Result<Level> Content::level(const std::string& name) const {
  const LevelNames names = level_names();
  const bool is_path = name.ends_with(level_suffix);
  if (!is_path && std::find(names.levels.begin(), names.levels.end(), name) == names.levels.end()) {
    std::string message =
        "there is no level called " + quote(name) + "; give the path of a .level file, or one of:";
    for (const std::string& known : names.levels) message.append(" ").append(known);
    return flinch::Diagnostic{.message = message};
  }
  const flinch::Result<flinch::Source> source =
      read_source(is_path ? name : folder_ + "/levels/" + name + ".level");
  if (!source) return source.diagnostics();
  return parse_level(*source, names);
}

}  // namespace demo
