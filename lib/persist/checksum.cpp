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

/// Takes what a `ByteWriter` does, and keeps only its CRC. A bit counts as a byte.
class CrcWriter : public NumberWriter<CrcWriter> {
 public:
  void byte(std::uint64_t value) { crc_.process_byte(static_cast<unsigned char>(value)); }
  void bit(bool value) { byte(value ? 1 : 0); }
  [[nodiscard]] std::uint64_t value() const { return crc_.checksum(); }

 private:
  Crc64 crc_;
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
  StateWriter{agent, out}.write();
  for (const Body body : std::span{view.bodies(), view.program.layout.body_count})
    out.bit(body == Body::running);
  for (const LayerRecord& layer : view.program.layers) out.bit(is_changing(agent, layer));
  for_each_data(view.program, [&](const ActionRecord& action, const DataType& type) {
    if (type.members != nullptr)
      return save_members(view.program, *type.members, agent_data(agent) + action.data, out);
    fault(agent, Status::undescribed_data);
  });
  return out.value();
}

}  // namespace flinch
