#include <algorithm>

#include "flinch/controller.hpp"
#include "runtime/watchers.hpp"

// Putting the game's observers on a controller, and taking them off.
namespace flinch {
namespace {

/// What a `Connection` owns. Like any observer, it leaves its controller when it is destroyed.
class Relay final : public Observer {
 public:
  explicit Relay(detail::Weak<Observer> target) : target_(std::move(target)) {}

  void on_event(const Event& event, Step& step) override {
    if (Observer* target = target_.get()) target->on_event(event, step);
  }

 private:
  detail::Weak<Observer> target_;
};

}  // namespace

void AnyController::add_observer(Observer& observer) {
  auto& observers = detail::watch(*instance_).observers;
  if (instance_->call == nullptr) std::erase(observers, nullptr);
  if (std::find(observers.begin(), observers.end(), &observer) == observers.end())
    observers.emplace_back(observer.anchor_.weak());
}

void AnyController::remove_observer(Observer& observer) {
  if (instance_ != nullptr) detail::stop_watching(*instance_, observer);
}

Connection AnyController::connect(Observer& observer) {
  Connection connection{detail::own(new Relay{observer.anchor_.weak()})};
  add_observer(*connection.relay_);
  return connection;
}

}  // namespace flinch
