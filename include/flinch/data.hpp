#pragma once

#include "flinch/fwd.hpp"
#include "flinch/handles.hpp"

/// The objects of the game that a state carries.
namespace flinch {

namespace detail {

void* find_data(const Agent& agent, const StateId& state, TypeId type);
const void* find_data(const AnyDefinition& definition, const StateId& state, TypeId type);

}  // namespace detail

/// The agent's own object of a state class, or the `Data` of an action, in that state. Null if there is none.
template <class T>
[[nodiscard]] T* data_of(Agent& agent, const StateId& state) {
  return static_cast<T*>(detail::find_data(agent, state, detail::type_id<T>));
}
template <class T>
[[nodiscard]] const T* data_of(const Agent& agent, const StateId& state) {
  return static_cast<const T*>(detail::find_data(agent, state, detail::type_id<T>));
}

/// The data that a builder gave the state `with`, which all agents share. Null if there is none.
template <class T>
[[nodiscard]] const T* shared_data_of(const AnyDefinition& definition, const StateId& state) {
  return static_cast<const T*>(detail::find_data(definition, state, detail::type_id<T>));
}

}  // namespace flinch
