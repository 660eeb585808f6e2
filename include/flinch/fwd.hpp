#pragma once

#include <cstdint>

namespace flinch {

/// The context of a definition whose callbacks need nothing from the game.
struct NoContext {};
/// In a builder's type, in place of a state's data or a message's type.
struct NoData {};

struct ClipFile;
struct Fault;
struct ImportedClip;
class Json;
struct Model;
class Condition;
class Effect;
class Registry;
class Agent;
class Step;
class Connection;
class Observer;
class AnyDefinition;
class AnyController;

template <class Context = NoContext>
class Builder;
template <class Context = NoContext>
class Definition;
template <class Context = NoContext>
class ReactionController;

template <class... Numbers>
class Inputs;
template <class Picked>
class Pick;

namespace model {

enum class Blend : std::uint8_t { linear, cartesian, polar, directional, direct };

}  // namespace model

namespace detail {

struct Access;
struct Expansion;
struct Instance;
struct Program;
struct Watchers;
class ModelBuilder;
class Call;

}  // namespace detail
}  // namespace flinch
