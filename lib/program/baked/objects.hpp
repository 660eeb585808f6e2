#pragma once

#include <bit>
#include <boost/mp11/algorithm.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/reflect.hpp"
#include "program/baked/read.hpp"
#include "program/expansion.hpp"

namespace flinch::detail {

/// Unpacks the parts of a baked program that own memory: its model and its clip files. Most of a model is
/// empty, so most values are one bit that says so. `ObjectWriter` packs them.
class ObjectReader {
 public:
  ObjectReader(std::span<const std::byte> bytes, std::vector<Shared<const void>> known)
      : in(bytes), shared(std::move(known)) {}

  template <class T>
  void read(T& object) {
    if constexpr (std::is_same_v<T, bool>) {
      object = in.bit();
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      object = static_cast<T>(number());
    } else {
      reflect::for_each_member(object, [&](auto& member) { this->read(member); });
    }
  }

  void read(Place& /*place*/) {}
  void read(float& real) { real = std::bit_cast<float>(static_cast<std::uint32_t>(number())); }
  void read(double& real) { real = std::bit_cast<double>(number()); }
  void read(IdValue& id) { id = IdValue{number()}; }
  void read(std::string_view& text) { text = in.bit() ? in.text() : std::string_view{}; }
  void read(std::string& text) { text = next<std::string_view>(); }
  void read(Json& json) { json = in.bit() ? baked::read_json(in) : Json{}; }

  void read(model::Text& text) {
    read(text.text);
    read(text.scope);
  }

  void read(Value& value) {
    boost::mp11::mp_with_index<boost::variant2::variant_size_v<Value>>(next<std::size_t>(), [&](auto index) {
      value = next<boost::variant2::variant_alternative_t<index, Value>>();
    });
  }

  /// Only its name.
  void read(std::optional<Source>& source) {
    if (in.bit()) source.emplace(next<std::string>(), std::string{});
  }

  template <class T>
  void read(std::optional<T>& optional) {
    if (in.bit()) read(optional.emplace());
  }

  template <class T>
  void read(std::vector<T>& items) {
    items = std::vector<T>(next<std::size_t>());
    for (T& item : items) read(item);
  }

  /// It is packed where it first appears, and is then known by its place in `shared`.
  template <class T>
  void read(Shared<const T>& pointer) {
    if (!in.bit()) return;
    if (in.bit()) {
      pointer = shared[next<std::size_t>()].template as<const T>();
      return;
    }
    const Shared<T> made = own(new T{});
    read(*made);
    shared.emplace_back(made);
    pointer = made;
  }

  template <class T>
  T next() {
    T value{};
    read(value);
    return value;
  }

  ByteReader in;
  std::vector<Shared<const void>> shared;

 private:
  std::uint64_t number() { return in.bit() ? in.number() : 0; }
};

}  // namespace flinch::detail
