#include "app/session.hpp"

#include <memory>

#include "game/files.hpp"
#include "view/art_check.hpp"

namespace demo {

flinch::Result<std::unique_ptr<Session>> Session::open(const std::string& data, const std::string& level,
                                                       const std::string& replay) {
  auto session = std::make_unique<Session>();
  session->art_folder_ = data + "/art";
  session->art_stamp_ = stamp_of(session->art_folder_);
  flinch::Result<Art> art = load_art(session->art_folder_);
  if (!art) return art.diagnostics();
  session->art_ = std::move(*art);

  flinch::Result<std::unique_ptr<Content>> content = Content::open(data, session->art_.theme_names());
  if (!content) return content.diagnostics();
  session->content_ = std::move(*content);
  session->missing_art_ = check_art(session->art_, *session->content_);

  session->recording_.level = level;
  if (!replay.empty()) {
    const flinch::Result<flinch::Source> source = read_source(replay);
    if (!source) return source.diagnostics();
    flinch::Result<Replay> parsed = parse_replay(*source, session->content_->level_names().levels);
    if (!parsed) return parsed.diagnostics();
    session->replay_path_ = replay;
    session->recording_.level = parsed->level;
    session->playback_ = std::move(*parsed);
  }

  flinch::Result<std::unique_ptr<Game>> game = Game::start(*session->content_, session->recording_.level);
  if (!game) return game.diagnostics();
  session->game_ = std::move(*game);
  session->scene_.emplace(*session->game_, session->art_);
  session->judge_replay();
  return session;
}

void Session::tick(const Input& live) {
  recording_.inputs.push_back(replaying() ? playback_->inputs[recording_.inputs.size()] : live);
  game_->tick(recording_.inputs.back());
  scene_->tick();
  judge_replay();
}

void Session::judge_replay() {
  if (!playback_ || recording_.inputs.size() != playback_->inputs.size()) return;
  if (game_->outcome() == playback_->outcome) return;
  verdict_ =
      flinch::Diagnostic{.message = "the replay did not end as recorded\n  recorded: " + playback_->outcome +
                                    "\n  now:      " + game_->outcome(),
                         .file = replay_path_};
}

Replay Session::recording() const { return {recording_.level, recording_.inputs, game_->outcome()}; }

void Session::refresh() {
  broken_files_ = content_->refresh();
  game_->reload();
  std::vector<std::string> names = content_->reloaded();

  if (std::string stamp = stamp_of(art_folder_); stamp != art_stamp_) {
    art_stamp_ = std::move(stamp);
    flinch::Result<Art> art = load_art(art_folder_);
    broken_art_ = art.diagnostics();
    if (art) art_ = std::move(*art);
    if (art) names.emplace_back("the art");
    content_->set_themes(art_.theme_names());
  }
  missing_art_ = check_art(art_, *content_);

  constexpr std::size_t most_named = 3;
  for (std::size_t i = 0; i < std::min(names.size(), most_named); ++i)
    news_ = (i == 0 ? "Reloaded " : news_ + ", ") + names[i];
  if (names.size() > most_named) news_ += " and " + std::to_string(names.size() - most_named) + " more";
}

flinch::Diagnostics Session::diagnostics() const {
  flinch::Diagnostics all;
  for (const flinch::Diagnostics& some :
       {broken_files_, broken_art_, missing_art_, art_.warnings, game_->problems()}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

}  // namespace demo
