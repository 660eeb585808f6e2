#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "game/game.hpp"
#include "game/replay.hpp"
#include "view/scene.hpp"

namespace demo {

/// One run of the program: its data, the game and its scene, the replay being played and the one being made.
class Session {
 public:
  /// `replay` is the path of a file to play, whose level then counts, or empty.
  static flinch::Result<std::unique_ptr<Session>> open(const std::string& data, const std::string& level,
                                                       const std::string& replay);

  /// One tick. The replay's input takes the place of `live` while it lasts.
  void tick(const Input& live);
  [[nodiscard]] bool replaying() const {
    return playback_ && recording_.inputs.size() < playback_->inputs.size();
  }
  /// An error if the replay has been played to its end, and did not end as recorded.
  [[nodiscard]] const flinch::Result<void>& verdict() const { return verdict_; }
  [[nodiscard]] Replay recording() const;

  /// Takes up changed definitions and art.
  void refresh();
  /// What has been taken up since the last call, such as "Reloaded hero". Empty if nothing has.
  [[nodiscard]] std::string take_news() { return std::exchange(news_, {}); }
  /// What is wrong now, in files and controllers.
  [[nodiscard]] flinch::Diagnostics diagnostics() const;
  [[nodiscard]] std::string problems() const { return to_string(diagnostics()); }

  [[nodiscard]] const Art& art() const { return art_; }
  [[nodiscard]] Content& content() { return *content_; }
  [[nodiscard]] Game& game() { return *game_; }
  [[nodiscard]] Scene& scene() { return *scene_; }

 private:
  void judge_replay();

  std::string news_;
  std::string art_folder_;
  std::string art_stamp_;
  Art art_;
  std::unique_ptr<Content> content_;
  std::unique_ptr<Game> game_;
  std::optional<Scene> scene_;
  std::string replay_path_;
  std::optional<Replay> playback_;
  Replay recording_;
  flinch::Result<void> verdict_;
  flinch::Diagnostics broken_files_;
  flinch::Diagnostics broken_art_;
  flinch::Diagnostics missing_art_;
};

}  // namespace demo
