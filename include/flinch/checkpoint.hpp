#pragma once

#include <cstdint>
#include <memory_resource>

#include "flinch/fwd.hpp"
#include "flinch/result.hpp"

/// Rollback within one process, and finding a desync. For bytes to store or send, see snapshot.hpp.
namespace flinch {

/// A copy of one controller's state, as it lies in memory. It keeps its definition alive.
class Checkpoint {
 public:
  /// Empty. The first `take_checkpoint` takes one block from `memory`, which must outlive this.
  explicit Checkpoint(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : memory_(memory) {}
  Checkpoint(Checkpoint&& other) noexcept;
  Checkpoint& operator=(Checkpoint&& other) noexcept;
  ~Checkpoint();

  [[nodiscard]] bool empty() const { return copy_ == nullptr; }

 private:
  friend Result<void> take_checkpoint(const AnyController& controller, Checkpoint& checkpoint);
  friend Result<void> restore_checkpoint(AnyController& controller, const Checkpoint& checkpoint);

  std::pmr::memory_resource* memory_;
  detail::Instance* copy_ = nullptr;
};

/// Copies what `take_snapshot` would save, with no encoding. It allocates only when the checkpoint last held
/// another definition or none, and where a string or a vector in per-agent data must grow.
///
/// It is refused where a snapshot is, except that trivially copyable per-agent data needs no `describe`.
/// The checkpoint is then as it was.
Result<void> take_checkpoint(const AnyController& controller, Checkpoint& checkpoint);

/// As `restore_snapshot`, into any controller of the same `Definition` object or of a copy of it.
Result<void> restore_checkpoint(AnyController& controller, const Checkpoint& checkpoint);

/// 64 bits that are equal for equal states, on every platform. It covers what a snapshot does, allocates
/// nothing, and can be taken while a coroutine is suspended, of which it sees the age and the turns.
///
/// Per-agent data that a snapshot would refuse cannot be covered, and the next tick then returns
/// `Status::undescribed_data`. From one of the controller's callbacks it gives 0, and `Status::nested_call`.
[[nodiscard]] std::uint64_t checksum(const AnyController& controller);

}  // namespace flinch
