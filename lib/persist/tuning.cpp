#include "persist/tuning.hpp"

#include "program/access.hpp"
#include "runtime/instance.hpp"

namespace flinch::detail {
namespace {

std::uint64_t hash_value(const Program& program, const Shape& shape, const void* at) {
  const auto of_number = [](double number) { return hash_word(Scalar<double>::to_word(number)); };
  std::uint64_t hash = hash_seed;
  switch (shape.kind) {
    case Shape::Kind::text: return hash_text(*static_cast<const std::string*>(at));
    case Shape::Kind::number: {
      const auto& number = *static_cast<const Number*>(at);
      const Parameter tie = NumberAccess::tie(number);
      return tie.empty() ? of_number(double{NumberAccess::constant(number)})
                         : hash_text(program.self.name(tie));
    }
    case Shape::Kind::bits:
      for (const bool bit : *static_cast<const std::vector<bool>*>(at)) hash = hash_word(bit ? 1 : 0, hash);
      return hash;
    case Shape::Kind::sequence:
      for (std::size_t i = 0; i < shape.length(at); ++i)
        hash = hash_word(hash_value(program, shape.members[0].shape, item_in(shape, at, i)), hash);
      return hash;
    default: return of_number(to_double(shape.kind, shape.size, word_at(shape, at)));
  }
}

bool is_tied(const Member& field, const void* data) {
  return field.shape.kind == Shape::Kind::number &&
         !NumberAccess::tie(*static_cast<const Number*>(member_in(data, field))).empty();
}

}  // namespace

std::byte* DataAction::in(const Instance& agent) const { return agent_data(agent) + offset; }

std::optional<std::uint64_t> DataAction::first_value(const Member& member) const {
  if (member.role != Member::Role::field || !is_saved(member) || behaviour.data.id != use.prototype->type)
    return std::nullopt;
  return value(member, use.object.get());
}

std::uint64_t DataAction::value(const Member& field, const void* data) const {
  return hash_value(program, field.shape, member_in(data, field));
}

void DataAction::reset(const Member& field, void* data) const {
  copy_members(field.shape, member_in(use.object.get(), field), member_in(data, field));
}

void move_data(const DataAction& from, const Instance& from_agent, const DataAction& to,
               const Instance& to_agent) {
  std::byte* data = to.in(to_agent);
  to.behaviour.data.move(from.in(from_agent), data);
  // A tie is a handle, which fits only revisions.
  const bool loses_ties = from.program.linkage.get() != to.program.linkage.get();
  for (const Member& member : to.shape().members) {
    const auto first = to.first_value(member);
    if (member.shape.kind == Shape::Kind::handle && to.behaviour.data.id == to.use.prototype->type)
      to.reset(member, data);
    if (first && (first != from.first_value(member) || (loses_ties && is_tied(member, data))))
      to.reset(member, data);
  }
}

}  // namespace flinch::detail
