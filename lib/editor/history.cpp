#include "flinch/ui/history.hpp"

#include "editor/live/run_recorder.hpp"

namespace flinch::ui {

History::History(std::size_t ticks) : recorder_(std::make_unique<RunRecorder>(ticks)) {}
History::History(History&&) noexcept = default;
History& History::operator=(History&&) noexcept = default;
History::~History() = default;

void History::attach(AnyController& controller) { recorder_->attach(controller); }

}  // namespace flinch::ui
