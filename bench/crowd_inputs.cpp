#include "crowd_inputs.hpp"

#include <map>
#include <span>
#include <stdexcept>

#include "flinch/io.hpp"
#include "flinch/registry.hpp"

namespace bench {
namespace {

void insist(const flinch::Result<void>& result) {
  if (!result) throw std::runtime_error{to_string(result.diagnostics())};
}

InputColumns transpose(std::span<const Input> inputs) {
  InputColumns columns;
  columns.flags.fill(std::vector<std::uint64_t>((inputs.size() + 63) / 64));
  columns.hp.resize(inputs.size());
  columns.vx.resize(inputs.size());
  columns.vy.resize(inputs.size());
  for (std::size_t agent = 0; agent < inputs.size(); ++agent) {
    const Input& in = inputs[agent];
    const std::array flags{in.grounded, in.left,   in.right, in.on_wall, in.crouch,
                           in.jump,     in.attack, in.dash,  in.hit};
    for (std::size_t i = 0; i < flags.size(); ++i)
      columns.flags[i][agent / 64] |= std::uint64_t{flags[i]} << agent % 64;
    columns.hp[agent] = in.hp;
    columns.vx[agent] = in.vx;
    columns.vy[agent] = in.vy;
  }
  return columns;
}

}  // namespace

const std::vector<InputColumns>& columns_of(const Workload& workload) {
  static std::map<std::size_t, std::vector<InputColumns>> made;
  std::vector<InputColumns>& ticks = made[workload.agents()];
  while (ticks.size() < workload.ticks())
    ticks.push_back(transpose({workload.inputs(ticks.size()), workload.agents()}));
  return ticks;
}

flinch::Definition<> bulk_hero() {
  const auto model = flinch::io::load(FLINCH_HERO_FILE);
  insist(model.diagnostics());
  flinch::Registry registry;
  for (const auto& reaction : model->reactions) registry.function(reaction.run.front().text, nullptr);
  const auto definition = flinch::compile(*model, registry);
  insist(definition.diagnostics());
  return *definition;
}

HeroParameters::HeroParameters(const flinch::AnyDefinition& definition)
    : hp(*definition.parameter<flinch::Int>("hp")),
      vx(*definition.parameter<flinch::Float>("vx")),
      vy(*definition.parameter<flinch::Float>("vy")) {
  for (std::size_t i = 0; i < bools.size(); ++i)
    bools[i] = *definition.parameter<flinch::Bool>(InputColumns::bool_names[i]);
  for (std::size_t i = 0; i < triggers.size(); ++i) {
    triggers[i] = *definition.parameter<flinch::Trigger>(InputColumns::trigger_names[i]);
  }
}

void HeroParameters::write(flinch::AnyCrowd& crowd, const InputColumns& inputs, flinch::Blocks blocks) const {
  const std::size_t first = blocks.begin * flinch::agents_per_block;
  const std::size_t count = std::min(blocks.end * flinch::agents_per_block, inputs.hp.size()) - first;
  const auto mask = [&](std::size_t flag) {
    return flinch::Mask{std::span{inputs.flags[flag]}.subspan(first / 64), count};
  };
  for (std::size_t i = 0; i < bools.size(); ++i) crowd.set(bools[i], mask(i), first);
  for (std::size_t i = 0; i < triggers.size(); ++i) crowd.fire(triggers[i], mask(bools.size() + i), first);
  crowd.set(hp, std::span{inputs.hp}.subspan(first, count), first);
  crowd.set(vx, std::span{inputs.vx}.subspan(first, count), first);
  crowd.set(vy, std::span{inputs.vy}.subspan(first, count), first);
}

StartedCrowd::StartedCrowd(const flinch::Definition<>& definition, std::size_t agents)
    : crowd(*flinch::Crowd<>::create(definition)) {
  while (crowd.size() < agents) crowd.add();
  crowd.start();
  mark();
}

void StartedCrowd::mark() { insist(take_snapshot(crowd, start_)); }
void StartedCrowd::reset() { insist(restore_snapshot(crowd, start_)); }

HeroResults::HeroResults(const flinch::AnyCrowd& crowd) {
  for (std::size_t i = 0; i < reacting.size(); ++i) reacting[i] = crowd.reacting(reaction_names[i]);
  for (std::size_t i = 0; i < entered.size(); ++i) entered[i] = crowd.entered(leaf_names[i]);
}

}  // namespace bench
