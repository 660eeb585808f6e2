#include "flinch/checkpoint.hpp"
#include "flinch/controller.hpp"
#include "persist/crc.hpp"
#include "persist/members.hpp"
#include "persist/state_writer.hpp"
#include "program/access.hpp"
#include "runtime/instance.hpp"

namespace flinch {
namespace {

using namespace detail;

/// Takes what a `ByteWriter` does, and keeps only its CRC. A byte of bits counts once it is full.
class CrcWriter : public NumberWriter<CrcWriter> {
 public:
  void byte(std::uint64_t value) { crc_.process_byte(static_cast<unsigned char>(value)); }
  void bit(bool value) {
    bits_ = bits_ << 1U | (value ? 1U : 0U);
    if (bits_ > UINT8_MAX) byte(std::exchange(bits_, 1));
  }
  [[nodiscard]] std::uint64_t finish() {
    byte(bits_);
    return crc_.checksum();
  }

 private:
  Crc64 crc_;
  /// Those that wait, under a leading 1.
  unsigned bits_ = 1;
};

}  // namespace

std::uint64_t checksum(const AnyController& controller) {
  Instance& agent = Access::instance(controller);
  if (agent.call != nullptr) {
    fault(agent, Status::nested_call);
    return 0;
  }
  const AgentView view{agent};
  CrcWriter out;
  out.fixed(view.program.fingerprint, 8);
  StateWriter writer{agent, out};
  writer.write();
  writer.write_sections();
  for (const LayerRecord& layer : view.program.layers) out.bit(is_changing(agent, layer));
  for_each_data(view.program, [&](const ActionRecord& action, const DataType& type) {
    if (type.members != nullptr)
      return save_members(view.program, *type.members, agent_data(agent) + action.data, out);
    fault(agent, Status::undescribed_data);
  });
  return out.finish();
}

}  // namespace flinch
