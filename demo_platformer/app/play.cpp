#include "app/play.hpp"

#include <imgui.h>

#include <cstdio>

#include "app/controls.hpp"
#include "app/pacer.hpp"
#include "app/screen.hpp"
#include "app/speaker.hpp"
#include "app/workbench.hpp"
#include "shell/window.hpp"

namespace demo {
namespace {

using flinch::shell::Window;

double seconds_now() {
  return static_cast<double>(SDL_GetPerformanceCounter()) /
         static_cast<double>(SDL_GetPerformanceFrequency());
}

class WindowLoop {
 public:
  WindowLoop(Session& session, Window& window)
      : session_(session), window_(window), screen_(window.renderer()), workbench_(session, window, screen_) {
    session.scene().on_sound = [this](const std::vector<Tone>& tones) { speaker_.play(tones); };
    SDL_SetWindowMinimumSize(window.handle(), Canvas::width, Canvas::height);
  }
  WindowLoop(const WindowLoop&) = delete;
  WindowLoop& operator=(const WindowLoop&) = delete;
  ~WindowLoop() { session_.scene().on_sound = nullptr; }

  /// Returns with the last frame drawn and not yet presented.
  void run() {
    constexpr double seconds_between_refreshes = 0.25;
    const bool ends_with_replay = session_.replaying();
    const auto finished = [&] {
      return workbench_.has_quit() || (ends_with_replay && !session_.replaying());
    };
    double last_frame = seconds_now();
    double last_refresh = last_frame;
    while (!finished()) {
      for (SDL_Event event; SDL_PollEvent(&event) != 0;) handle(event);
      const double now = seconds_now();
      const int due = pacer_.ticks_due(now - std::exchange(last_frame, now));
      for (int tick = 0; tick < due && !finished(); ++tick) {
        const Input input = controls_.take();
        workbench_.record();
        if (workbench_.lets_tick()) session_.tick(input);
      }
      if (now - last_refresh > seconds_between_refreshes) {
        last_refresh = now;
        refresh();
      }
      if (due == 0) {
        SDL_Delay(1);
      } else {
        draw();
        window_.present();
      }
    }
    draw();
  }

 private:
  /// A key goes to the game or to the editor, never to both. Each hears of every key that is let go.
  void handle(const SDL_Event& event) {
    const bool is_press = event.type == SDL_KEYDOWN;
    const bool is_typing = is_press || event.type == SDL_TEXTINPUT;
    if (event.type == SDL_QUIT) return workbench_.request_quit();
    if (is_press && press_function_key(event.key)) return;
    if (!is_typing || workbench_.has_keyboard()) window_.feed(event);
    if (!is_typing || (!workbench_.has_keyboard() && event.key.repeat == 0)) controls_.feed(event);
    if (workbench_.has_keyboard()) controls_.release_keys();
  }

  /// False for any other key.
  bool press_function_key(const SDL_KeyboardEvent& key) {
    const SDL_Keycode code = key.keysym.sym;
    if (code == SDLK_F1 && key.repeat == 0) workbench_.toggle();
    if (code == SDLK_F2 && key.repeat == 0) workbench_.pass_keyboard();
    if (code == SDLK_F11 && key.repeat == 0) {
      const bool full = (SDL_GetWindowFlags(window_.handle()) & SDL_WINDOW_FULLSCREEN) != 0;
      SDL_SetWindowFullscreen(window_.handle(), full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
    return code == SDLK_F1 || code == SDLK_F2 || code == SDLK_F11;
  }

  void refresh() {
    session_.refresh();
    std::string problems = session_.problems();
    if (problems == problems_) return;
    std::fputs(problems.c_str(), stderr);
    problems_ = std::move(problems);
  }

  void draw() {
    constexpr double seconds_of_news = 2;
    if (std::string news = session_.take_news(); !news.empty()) {
      news_ = std::move(news);
      news_until_ = seconds_now() + seconds_of_news;
    }
    if (seconds_now() > news_until_) news_.clear();
    screen_.set(session_.scene().draw(controls_.labels(), workbench_.selected_character(), news_),
                session_.art().palette);
    if (!workbench_.is_open()) screen_.fill();
    if (!workbench_.is_open() && problems_.empty()) return;

    window_.begin_ui();
    workbench_.is_open() ? workbench_.show() : show_problems();
    window_.end_ui();
  }

  void show_problems() const {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, size.y}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSizeConstraints({size.x, 0}, {size.x, size.y / 3});
    ImGui::Begin("Problems", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::TextColored(
        {1, 0.5F, 0.45F, 1},
        "The game goes on. For a file that does not load, it keeps the last version that did.");
    for (std::string_view rest = problems_; !rest.empty();) {
      const std::string line(rest.substr(0, rest.find('\n')));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      // In this font a caret would point at the wrong letter.
      if (line.find_first_not_of(" \t^") != std::string::npos) ImGui::TextWrapped("%s", line.c_str());
    }
    ImGui::End();
  }

  Session& session_;
  Window& window_;
  Screen screen_;
  Workbench workbench_;
  Controls controls_;
  Speaker speaker_;
  Pacer pacer_;
  std::string problems_;
  std::string news_;
  double news_until_ = 0;
};

}  // namespace

flinch::Result<void> play_in_window(Session& session, const std::string& screenshot) {
  flinch::Result<Window> window = Window::open({.title = "flinch", .width = 1280, .height = 720});
  if (!window) {
    flinch::Diagnostics errors = window.diagnostics();
    errors.back().message += ". To run without one, give --headless --replay FILE";
    return errors;
  }
  WindowLoop(session, *window).run();
  return screenshot.empty() ? flinch::Result<void>{} : window->save_png(screenshot);
}

flinch::Result<void> play_headless(Session& session, const std::string& screenshot) {
  while (session.replaying()) session.tick({});
  if (screenshot.empty()) return {};

  constexpr Box picture{0, 0, 3 * Canvas::width, 3 * Canvas::height};
  flinch::Result<Window> window =
      Window::open({.width = picture.width, .height = picture.height, .offscreen = true});
  if (!window) return window.diagnostics();
  Screen screen(window->renderer());
  screen.set(session.scene().draw(keyboard_labels), session.art().palette);
  screen.fill();
  return window->save_png(screenshot);
}

}  // namespace demo
