#pragma once

#include <algorithm>
#include <bit>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/reflect.hpp"
#include "base/utf8_path.hpp"
#include "program/baked/schema.hpp"
#include "program/expansion.hpp"

namespace flinch::detail::baked {

void write_json(const Json& json, ByteWriter& out);

/// Packs what `ObjectReader` unpacks. Paths become relative to `folder`, so that a game holds none of the
/// machine that built it.
class ObjectWriter {
 public:
  ObjectWriter(std::vector<std::byte>& bytes, std::string_view folder, std::vector<const void*> known)
      : out(bytes), shared(std::move(known)), folder_(to_path(folder).lexically_normal()) {}

  template <class T>
  void write(const T& object) {
    if constexpr (std::is_same_v<T, bool>) {
      out.bit(object);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      if (flag(object != T{})) out.number(static_cast<std::uint64_t>(object));
    } else {
      write_members(object);
    }
  }

  void write(Place /*place*/) {}
  void write(float real) { write(std::bit_cast<std::uint32_t>(real)); }
  void write(double real) { write(std::bit_cast<std::uint64_t>(real)); }
  void write(IdValue id) { write(id.as()); }
  void write(const std::string& text) { write(std::string_view{text}); }

  void write(std::string_view text) {
    if (flag(!text.empty())) out.text(text);
  }

  void write(const Json& json) {
    if (flag(!json.is_null())) write_json(json, out);
  }

  void write(const model::Text& text) {
    write(text.text);
    write(text.scope);
  }

  void write(const Value& value) {
    write(value.index());
    boost::variant2::visit([&](const auto& held) { this->write(held); }, value);
  }

  void write(const std::optional<Source>& source) {
    if (flag(source.has_value())) write(relative(source->name()));
  }

  void write(const ClipFile& file) {
    ClipFile moved = file;
    moved.path = relative(file.path);
    write_members(moved);
  }

  template <class T>
  void write(const std::optional<T>& optional) {
    if (flag(optional.has_value())) write(*optional);
  }

  template <class T>
  void write(const std::vector<T>& items) {
    write(items.size());
    for (const T& item : items) write(item);
  }

  template <class T>
  void write(const Shared<const T>& pointer) {
    if (!flag(pointer.get() != nullptr)) return;
    const auto known = std::ranges::find(shared, pointer.get());
    if (flag(known != shared.end())) return write(known - shared.begin());
    write(*pointer);
    shared.push_back(pointer.get());
  }

  ByteWriter out;
  std::vector<const void*> shared;

 private:
  [[nodiscard]] std::string relative(std::string_view path) const {
    return to_generic_utf8(to_path(path).lexically_normal().lexically_proximate(folder_));
  }

  bool flag(bool value) {
    out.bit(value);
    return value;
  }

  template <class T>
  void write_members(const T& object) {
    reflect::for_each_member(object, [&](const auto& member) { this->write(member); });
  }

  std::filesystem::path folder_;
};

}  // namespace flinch::detail::baked
