#include "flinch/registry.hpp"

#include <algorithm>
#include <map>

#include "base/concat.hpp"
#include "base/suggest.hpp"
#include "link/registry.hpp"

namespace flinch {
namespace detail {

Behaviour behaviour_of(const Shared<const Prototype>& prototype, const Shared<void>& object) {
  Behaviour behaviour = prototype->behaviour;
  if (behaviour.data.size == 0) {
    behaviour.target = object;
  } else {
    behaviour.target = own(new Use{object, prototype});
  }
  return behaviour;
}

const Bindings& bindings_of(const Registry& registry) { return registry.bindings_; }

}  // namespace detail

Registry& Registry::add(std::string&& name, const detail::Shared<detail::Prototype>& prototype,
                        std::string&& help) {
  if (name.empty()) {
    detail::append(bindings_.mistakes,
                   {detail::cite(prototype->shape.name), " was registered with no name\n"});
  } else {
    bind(std::move(name), prototype, std::move(help), true);
  }
  return *this;
}

void Registry::bind(std::string&& name, const detail::Shared<detail::Prototype>& prototype,
                    std::string&& help, bool checks_defaults) {
  detail::Prototype& kept = *prototype;
  const detail::Shared<detail::Binding> binding = detail::own(new detail::Binding{
      .info = {kept.kind, std::move(name), detail::concat({kept.context.name}), {}, std::move(help)},
      .context = kept.context.id,
      .prototype = prototype});
  binding->make = [](const detail::Binding& self, const Json& /*fields*/,
                     const AnyDefinition& /*definition*/) {
    const auto its_prototype = self.prototype.as<const detail::Prototype>();
    return behaviour_of(its_prototype, its_prototype->object);
  };
  if (kept.describe_fields != nullptr)
    kept.describe_fields(kept, checks_defaults, *binding, bindings_.mistakes);
  if (kept.describe_message != nullptr) kept.describe_message(kept, *binding);
  if (kept.enable_saving != nullptr) kept.enable_saving(kept.behaviour.data, kept.data);
  bindings_.entries.emplace_back(binding);
}

Registry& Registry::alias(detail::Alias alias) {
  bindings_.aliases.push_back(std::move(alias));
  return *this;
}

Registry& Registry::reserve_coroutines(std::size_t bytes) {
  bindings_.coroutine_bytes = bytes;
  return *this;
}

Catalog Registry::catalog() const {
  std::multimap<std::string_view, const detail::Shared<const detail::Binding>*> by_name;
  for (const auto& entry : bindings_.entries) by_name.emplace(entry->info.name, &entry);
  Catalog catalog;
  for (const auto& entry : bindings_.entries) {
    const auto [first, last] = by_name.equal_range(entry->info.name);
    const bool replaced = std::any_of(first, last, [&](const auto& named) {
      const detail::Binding& other = **named.second;
      return named.second > &entry && other.info.kind == entry->info.kind && other.context == entry->context;
    });
    if (!replaced) catalog.types.push_back(entry->info);
  }
  return catalog;
}

}  // namespace flinch
