#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "flinch/catalog.hpp"
#include "flinch/definition.hpp"
#include "flinch/io.hpp"
#include "game/level.hpp"
#include "game/ports.hpp"

namespace demo {

class Game;

/// Several kinds may share the file at fault, and its mistake is shown once.
void add_once(flinch::Diagnostics& all, const flinch::Diagnostic& one);

/// A definition file, whatever it is for.
class DefinitionFile {
 public:
  explicit DefinitionFile(std::string path) : path_(std::move(path)) {}
  DefinitionFile(const DefinitionFile&) = delete;
  DefinitionFile& operator=(const DefinitionFile&) = delete;
  virtual ~DefinitionFile() = default;

  [[nodiscard]] const std::string& path() const { return path_; }

  /// Compiles the file if it, or one that it uses, has changed. With errors, the last good definition stays.
  const flinch::Diagnostics& refresh(const flinch::Registry& registry, const flinch::io::FileReader& read);
  /// Counts the times that it has compiled.
  [[nodiscard]] int version() const { return version_; }

 private:
  virtual flinch::Diagnostics compile(const flinch::Model& model, const flinch::Registry& registry) = 0;

  std::string path_;
  /// Of every file that the last load asked for, by path. One that could not be read has none.
  std::map<std::string, std::optional<std::string>> texts_;
  flinch::Diagnostics errors_;
  int version_ = 0;
};

/// The last good definition from a file, and its ports.
template <class Context, class Ports>
class Behaviour final : public DefinitionFile {
 public:
  using DefinitionFile::DefinitionFile;

  [[nodiscard]] bool loaded() const { return definition_.has_value(); }
  [[nodiscard]] const flinch::Definition<Context>& definition() const { return *definition_; }
  [[nodiscard]] const Ports& ports() const { return ports_; }

 private:
  flinch::Diagnostics compile(const flinch::Model& model, const flinch::Registry& registry) override;

  std::optional<flinch::Definition<Context>> definition_;
  Ports ports_;
};

using Kind = Behaviour<Actor, CharacterPorts>;
using FlowRules = Behaviour<Game, FlowPorts>;
using DifficultyRules = Behaviour<flinch::NoContext, DifficultyPorts>;
using SwarmRules = Behaviour<flinch::NoContext, SwarmPorts>;

extern template class Behaviour<Actor, CharacterPorts>;
extern template class Behaviour<Game, FlowPorts>;
extern template class Behaviour<flinch::NoContext, DifficultyPorts>;
extern template class Behaviour<flinch::NoContext, SwarmPorts>;

/// The definitions and levels in the game's data folder.
class Content {
 public:
  /// `themes` are those that a level may name.
  static flinch::Result<std::unique_ptr<Content>> open(std::string folder, std::vector<std::string> themes);
  ~Content();

  /// Takes up new and changed definition files. Returns the errors of every file that is broken now.
  flinch::Diagnostics refresh();

  /// The names of the files that the last `refresh` took up.
  [[nodiscard]] const std::vector<std::string>& reloaded() const { return reloaded_; }
  /// Definitions are read through `reader` from now on, or if that is empty, from the disk.
  void read_with(flinch::io::FileReader reader) { reader_ = std::move(reader); }

  void set_themes(std::vector<std::string> themes) { themes_ = std::move(themes); }

  /// Reads `levels/NAME.level` afresh. A name that ends in `.level` is a path.
  [[nodiscard]] flinch::Result<Level> level(const std::string& name) const;
  [[nodiscard]] LevelNames level_names() const;

  /// One of `level_names().kinds`.
  [[nodiscard]] Kind& kind(const std::string& name) { return kinds_.at(name); }
  [[nodiscard]] FlowRules& flow() { return flow_; }
  [[nodiscard]] DifficultyRules& difficulty() { return difficulty_; }
  [[nodiscard]] SwarmRules& swarm() { return swarm_; }
  [[nodiscard]] const flinch::Registry& registry() const { return *registry_; }

 private:
  Content(std::string folder, std::vector<std::string> themes);

  std::string folder_;
  std::vector<std::string> themes_;
  flinch::io::FileReader reader_;
  std::vector<std::string> reloaded_;
  std::unique_ptr<flinch::Registry> registry_;
  std::map<std::string, Kind> kinds_;
  FlowRules flow_;
  DifficultyRules difficulty_;
  SwarmRules swarm_;
};

}  // namespace demo
