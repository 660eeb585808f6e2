#pragma once

#include <mutex>

#include "crowd/lent_agent.hpp"
#include "crowd/storage/owned.hpp"
#include "flinch/crowd.hpp"

namespace flinch::detail::crowd {

/// What visits need, made on first use and kept: one `Loan` for each visit that has been under way at once.
class Loans {
 public:
  /// A controller of the crowd's own type, and the two things that it can be pointed at.
  struct Loan {
    AnyController* controller;
    LentAgent* lent;
    Instance* stand_in;
  };

  Loans(const BlockLayout& layout, ControllerType type, SpinLock& allocating)
      : layout_(layout), type_(type), allocating_(allocating), kept_(layout.memory) {}
  Loans(const Loans&) = delete;
  Loans& operator=(const Loans&) = delete;
  ~Loans() {
    for (const Kept& kept : kept_) type_.destroy(kept.controller, layout_.memory);
  }

  template <class Use>
  Status with_loan(const Use& use) {
    if (taken_ == kept_.size()) add();
    const Kept& kept = kept_[taken_++];
    const Finally returning{[&] { --taken_; }};
    return use(Loan{kept.controller, kept.lent.get(), kept.stand_in.get()});
  }

  [[nodiscard]] std::optional<std::uint32_t> index_of(const Instance& instance) const {
    for (const Kept& kept : std::span{kept_}.first(taken_)) {
      if (const auto index = kept.lent->index_of(instance)) return index;
    }
    return std::nullopt;
  }

 private:
  struct Kept {
    AnyController* controller;
    Owned<LentAgent> lent;
    OwnedInstance stand_in;
  };

  void add() {
    const std::lock_guard lock{allocating_};
    kept_.reserve(taken_ + 1);
    Kept kept{nullptr, make_owned<LentAgent>(layout_.memory, layout_),
              OwnedInstance{create_bare_instance(layout_.program, layout_.memory)}};
    kept.controller = type_.make(layout_.definition, layout_.memory);
    kept_.push_back(std::move(kept));
  }

  const BlockLayout& layout_;
  ControllerType type_;
  SpinLock& allocating_;
  Table<Kept> kept_;
  std::size_t taken_ = 0;
};

}  // namespace flinch::detail::crowd
