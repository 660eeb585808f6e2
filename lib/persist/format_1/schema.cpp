#include "persist/format_1/schema.hpp"

#include <algorithm>

#include "persist/envelope.hpp"
#include "persist/mapping.hpp"
#include "persist/sections.hpp"
#include "persist/tuning.hpp"

namespace flinch::detail::format_1 {
namespace {

/// Returns the hash of the saved members' names and types.
std::uint64_t read_action(SaveSchema& schema, ByteReader& in) {
  Part part{.kind = Part::Kind::action, .name = in.text()};
  part.owner = static_cast<OwnerIndex>(in.bit() ? in.index(schema.states.size())
                                                : schema.states.size() + in.index(schema.reactions.size()));
  const std::uint64_t members = in.fixed(8);
  part.settings = in.fixed(8);
  schema.data.push_back({.part = static_cast<std::uint32_t>(schema.parts.size())});
  schema.parts.push_back(std::move(part));
  return members;
}

/// Finds which members a type had when it was saved, if it has only gained a few since.
class MemberSearch {
 public:
  MemberSearch(const Shape& record, std::uint64_t wanted) : wanted_(wanted) {
    for (const Member& member : record.members) {
      if (is_saved(member)) members_.push_back(&member);
    }
  }

  /// The places among the saved members of those that are new, descending.
  std::optional<std::vector<std::size_t>> find() && {
    // The search takes this power of the number of members.
    const std::size_t most_added = members_.size() <= 16 ? members_.size() : members_.size() <= 64 ? 3 : 1;
    if (!search(0, begin_schema(Shape::Kind::record, hash_seed), most_added)) return std::nullopt;
    return std::move(added_);
  }

 private:
  bool search(std::size_t next, std::uint64_t hash, std::size_t may_add) {
    if (next == members_.size()) return end_schema(hash) == wanted_;
    if (search(next + 1, add_to_schema(*members_[next], hash), may_add)) return true;
    if (may_add == 0 || !search(next + 1, hash, may_add - 1)) return false;
    added_.push_back(next);
    return true;
  }

  std::uint64_t wanted_;
  std::vector<const Member*> members_;
  std::vector<std::size_t> added_;
};

/// If the fields in the file have changed, it is not known which, so each that the file now gives is tuned.
SavedShape recover_shape(const Program& program, const Part& old, const Part& present,
                         std::uint64_t members) {
  const ActionRecord& record = program.actions[present.action];
  if (program.behaviours[record.behaviour].data.members == nullptr) return {};
  const DataAction action{program, present.action};
  const auto added = MemberSearch{action.shape(), members}.find();
  if (!added) return {};
  SavedShape shape = saved_shape_of(action);
  for (const std::size_t place : *added)
    shape.members.erase(shape.members.begin() + static_cast<std::ptrdiff_t>(place));
  for (SavedShape& member : shape.members) {
    if (member.first_value && old.settings != present.settings &&
        program.behaviour_records[record.behaviour].fields->find(member.name) != nullptr)
      member.first_value = ~*member.first_value;
  }
  return shape;
}

std::vector<std::uint32_t> invert(const std::vector<std::uint32_t>& successors, std::size_t count) {
  std::vector<std::uint32_t> predecessors(count, no_index);
  for (std::uint32_t old = 0; old < successors.size(); ++old) {
    if (successors[old] != no_index) predecessors[successors[old]] = old;
  }
  return predecessors;
}

/// Each owner that is still there is taken to have had the parts and the coroutines that it has now.
void assume_the_rest(SaveSchema& schema, const SaveSchema& present, const Mapping& mapping) {
  const auto owners = invert(mapping.owners, present.owner_count());
  const auto parameters = invert(mapping.parameters, present.parameters.size());
  const auto parts = invert(mapping.parts, present.parts.size());
  for (std::size_t index = 0; index < present.parts.size(); ++index) {
    Part part = present.parts[index];
    part.owner = owners[part.owner];
    const bool writes = part.parameter != no_index;
    if (writes) part.parameter = parameters[part.parameter];
    if (parts[index] == no_index && part.owner != no_index && (!writes || part.parameter != no_index))
      schema.parts.push_back(std::move(part));
  }
  for (const SaveSchema::Body& body : present.bodies) {
    if (owners[body.state] != no_index)
      schema.bodies.push_back({static_cast<StateIndex>(owners[body.state]), body.name});
  }
}

}  // namespace

Result<SaveSchema> read_schema(ByteReader& in, const Program& program) {
  SaveSchema schema;
  // These lists are as their sections are now, with no tags.
  for (const SchemaTag tag :
       {SchemaTag::parameters, SchemaTag::reactions, SchemaTag::states, SchemaTag::windows})
    read_section(schema, tag, in.count(), in);
  std::vector<std::uint64_t> members;
  repeat(in, in.count(), [&] { members.push_back(read_action(schema, in)); });
  if (!in.ok()) return malformed(Stored::saved_game);

  const SaveSchema present = schema_of(program);
  const Mapping mapping = map_schema(schema, present, program);
  for (std::size_t old = 0; old < schema.data.size(); ++old) {
    if (mapping.parts[old] != no_index)
      schema.data[old].shape =
          recover_shape(program, schema.parts[old], present.parts[mapping.parts[old]], members[old]);
  }
  assume_the_rest(schema, present, mapping);
  return schema;
}

}  // namespace flinch::detail::format_1
