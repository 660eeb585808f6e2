// Nothing is linked for it.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "persist/crowd/snapshot.hpp"

namespace flinch {
namespace detail::crowd {
namespace {

class HashWriter final : public ChunkWriter {
 public:
  HashWriter() { XXH3_64bits_reset(&state_); }

  [[nodiscard]] std::uint64_t value() const { return XXH3_64bits_digest(&state_); }

 private:
  void take(std::span<const std::byte> bytes) override {
    XXH3_64bits_update(&state_, bytes.data(), bytes.size());
  }

  XXH3_state_t state_{};
};

}  // namespace

std::uint64_t xxh3(std::span<const std::byte> contents) {
  return XXH3_64bits(contents.data(), contents.size());
}

}  // namespace detail::crowd

std::uint64_t checksum(const AnyCrowd& crowd) {
  const auto& population = detail::crowd::Population::of(crowd);
  if (population.busy()) {
    population.fault(Status::nested_call);
    return 0;
  }
  for_each_data(population.program(), [&](const detail::ActionRecord&, const detail::DataType& type) {
    if (type.members == nullptr) population.fault(Status::undescribed_data);
  });
  detail::crowd::HashWriter out;
  write_contents(population.store(), out);
  return out.value();
}

}  // namespace flinch
