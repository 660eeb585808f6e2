#include "editor/live/player.hpp"

#include <algorithm>
#include <utility>

#include "editor/editing/elements.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/reload.hpp"

namespace flinch::ui {
namespace {

constexpr float tick_seconds = 1 / 60.F;
/// After a stall, it does not race to catch up.
constexpr float most_owed = 0.25F;

/// By name, or by place if only names can have changed.
std::vector<bool> carried_answers(const std::vector<bool>& answers, const Model& from, const Model& to) {
  if (from.decisions.size() == to.decisions.size()) return answers;
  std::vector<bool> carried(to.decisions.size());
  for (std::size_t old = 0; old < answers.size(); ++old) {
    for (std::size_t index = 0; answers[old] && index < carried.size(); ++index) {
      if (to.decisions[index].name.text == from.decisions[old].name.text) carried[index] = true;
    }
  }
  return carried;
}

}  // namespace

Result<void> Player::load(const Definition<Rehearsal>& definition) {
  const bool under_way = controller_ && controller_->time() > Duration{};
  if (under_way) {
    if (auto reloaded = reload(*controller_, definition); !reloaded) return reloaded;
    // The edit may have brought in chance.
    controller_->seed(static_cast<std::uint64_t>(controller_->time().units()));
  }
  if (definition_)
    rehearsal_.answers = carried_answers(rehearsal_.answers, definition_->model(), definition.model());
  rehearsal_.answers.resize(definition.model().decisions.size());
  definition_ = definition;
  if (!under_way) restart();
  return {};
}

void Player::restart() {
  if (!definition_) return;
  controller_.emplace(*definition_).seed(0);
  run_.attach(*controller_, &rehearsal_);
  controller_->start(rehearsal_);
}

void Player::unload() {
  controller_.reset();
  definition_.reset();
  rehearsal_ = {};
}

std::optional<std::size_t> Player::decision_named(const std::string& name) const {
  const model::Decision* found = definition_ ? find_named(definition_->model().decisions, name) : nullptr;
  if (found == nullptr) return {};
  return static_cast<std::size_t>(found - definition_->model().decisions.data());
}

std::optional<bool> Player::answer(const std::string& decision) const {
  const auto index = decision_named(decision);
  return index ? std::optional<bool>{rehearsal_.answers[*index]} : std::nullopt;
}

void Player::set_answer(const std::string& decision, bool truth) {
  if (const auto index = decision_named(decision)) rehearsal_.answers[*index] = truth;
}

Value Player::kept(const Value& value) {
  const auto* named = boost::variant2::get_if<EnumValue>(&value);
  return named != nullptr ? EnumValue{*value_names_.emplace(named->name).first} : value;
}

Status Player::advance(float seconds) {
  if (std::exchange(restarting_, false)) restart();
  accumulator_ = playing ? std::min(accumulator_ + seconds, most_owed) : 0;
  const int due = static_cast<int>(accumulator_ / tick_seconds);
  accumulator_ -= static_cast<float>(due) * tick_seconds;
  Status first = Status::ok;
  if (controller_ && !message_.empty())
    first = controller_->send(rehearsal_, std::exchange(message_, {}), fields);
  for (int ticks = due + std::exchange(steps_, 0); ticks > 0 && controller_; --ticks) {
    const Status status = controller_->tick(rehearsal_, tick_seconds);
    if (first == Status::ok) first = status;
  }
  return first;
}

}  // namespace flinch::ui
