#include "persist/data_migration.hpp"

#include "persist/member_matcher.hpp"
#include "runtime/instance.hpp"

namespace flinch::detail {

std::uint32_t DataMigration::successor(std::size_t old, const Program& to) const {
  const std::uint32_t part = mapping_.parts[from_.data[old].part];
  if (part == no_index) return no_index;
  const std::uint32_t action = to_.parts[part].action;
  return to.behaviours[to.actions[action].behaviour].data.size != 0 ? action : no_index;
}

std::vector<std::uint32_t> DataMigration::moves(const Program& from, const Program& to) const {
  std::vector<std::uint32_t> result(from.actions.size(), no_index);
  for (std::size_t old = 0; old < from_.data.size(); ++old) {
    const std::uint32_t action = from_.parts[from_.data[old].part].action;
    const std::uint32_t next = successor(old, to);
    if (next != no_index &&
        DataAction{from, action}.behaviour.data.id == DataAction{to, next}.behaviour.data.id)
      result[action] = next;
  }
  return result;
}

bool DataMigration::match(std::size_t old, std::span<const std::byte> bytes, const DataAction& action,
                          const Instance& to) {
  const SavedShape& saved = from_.data[old].shape;
  if (saved.kind != Shape::Kind::record || action.behaviour.data.members == nullptr) return false;
  MemberMatcher{action, mapping_.parameters, losses_, old}.load(saved, bytes, action.in(to));
  return true;
}

void DataMigration::carry(const Instance& from, const Instance& to) {
  for (std::size_t old = 0; old < from_.data.size(); ++old) {
    const std::uint32_t index = successor(old, program_of(to));
    if (index == no_index) {
      losses_.add(Loss::data_gone, old);
      continue;
    }
    const DataAction source{program_of(from), from_.parts[from_.data[old].part].action};
    const DataAction target{program_of(to), index};
    if (source.behaviour.data.id == target.behaviour.data.id) {
      for (const Member& member : source.shape().members) {
        const auto before = source.first_value(member);
        const auto after = target.first_value(member);
        if (!before || !after || before == after) continue;
        const std::uint64_t value = source.value(member, source.in(from));
        if (value != before && value != after) losses_.add(Loss::member_tuned, old, member.info.name);
      }
      move_data(source, from, target, to);
      continue;
    }
    bytes_.clear();
    ByteWriter out{bytes_};
    const Shape* members = source.behaviour.data.members;
    if (members != nullptr) save_members(source.program, *members, source.in(from), out);
    if (members == nullptr || !match(old, bytes_, target, to)) losses_.add(Loss::data_misfit, old);
  }
}

bool DataMigration::can_load(std::span<const std::span<const std::byte>> blocks) const {
  for (std::size_t old = 0; old < blocks.size(); ++old) {
    const SavedShape& saved = from_.data[old].shape;
    if (saved.kind != Shape::Kind::opaque && !is_one_object(saved, blocks[old])) return false;
  }
  return true;
}

void DataMigration::load(std::span<const std::span<const std::byte>> blocks, const Instance& to) {
  const Program& program = program_of(to);
  const OwnedInstance made{create_instance(program, std::pmr::new_delete_resource())};
  std::vector<bool> loaded(program.actions.size());
  for (std::size_t old = 0; old < blocks.size(); ++old) {
    const std::uint32_t index = successor(old, program);
    if (index != no_index) loaded[index] = match(old, blocks[old], {program, index}, *made);
    if (index == no_index || !loaded[index])
      losses_.add(index == no_index ? Loss::data_gone : Loss::data_misfit, old);
  }
  // Copying just the saved members lets the skipped ones keep their values.
  for_each_data(program, [&](const ActionRecord& action, const DataType& type) {
    std::byte* source = agent_data(*made) + action.data;
    if (loaded[static_cast<std::size_t>(&action - program.actions.data())]) {
      copy_members(*type.members, source, agent_data(to) + action.data);
    } else {
      type.move(source, agent_data(to) + action.data);
    }
  });
}

}  // namespace flinch::detail
