#include "crowd_inputs.hpp"

#include "must.hpp"

namespace bench {

Parameters::Parameters(const flinch::AnyDefinition& definition, Names flag_names, Names int_names,
                       Names float_names) {
  for (std::size_t column = 0; column < flag_names.size(); ++column) {
    if (const auto trigger = definition.parameter<flinch::Trigger>(flag_names[column])) {
      triggers.push_back({*trigger, column});
    } else {
      bools.push_back({must(definition.parameter<flinch::Bool>(flag_names[column])), column});
    }
  }
  for (const char* name : int_names) ints.push_back(must(definition.parameter<flinch::Int>(name)));
  for (const char* name : float_names) floats.push_back(must(definition.parameter<flinch::Float>(name)));
}

void Parameters::write(flinch::AnyCrowd& crowd, const InputColumns& inputs, flinch::Blocks blocks) const {
  const std::size_t first = blocks.begin * flinch::agents_per_block;
  const std::size_t count = std::min(blocks.end * flinch::agents_per_block, inputs.agents) - first;
  const auto mask = [&](std::size_t column) {
    return flinch::Mask{std::span{inputs.flags[column]}.subspan(first / 64), count};
  };
  for (const auto& flag : bools) crowd.set(flag.handle, mask(flag.column), first);
  for (const auto& flag : triggers) crowd.fire(flag.handle, mask(flag.column), first);
  for (std::size_t i = 0; i < ints.size(); ++i)
    crowd.set(ints[i], std::span{inputs.ints[i]}.subspan(first, count), first);
  for (std::size_t i = 0; i < floats.size(); ++i)
    crowd.set(floats[i], std::span{inputs.floats[i]}.subspan(first, count), first);
}

}  // namespace bench
