#pragma once

#include <cstdint>
#include <string_view>

namespace flinch::detail {

inline constexpr std::uint64_t hash_seed = 0xCBF29CE484222325U;

/// FNV-1a.
constexpr std::uint64_t hash_text(std::string_view text, std::uint64_t hash = hash_seed) {
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3U;
  return hash;
}

/// Folds `word` into `hash`, so that every bit of either affects every bit of the result.
constexpr std::uint64_t hash_word(std::uint64_t word, std::uint64_t hash = hash_seed) {
  hash = (hash ^ word) * 0xBF58476D1CE4E5B9U;
  hash = (hash ^ (hash >> 29U)) * 0x94D049BB133111EBU;
  return hash ^ (hash >> 32U);
}

template <class T>
constexpr auto signature() {
#if defined(_MSC_VER) && !defined(__clang__)
  return std::string_view{__FUNCSIG__};
#else
  return std::string_view{__PRETTY_FUNCTION__};
#endif
}

/// The type's name as this compiler spells it. It is never stored.
template <class T>
constexpr std::string_view type_name() {
  constexpr std::string_view sample = "double";
  constexpr std::size_t before = signature<double>().find(sample);
  constexpr std::size_t around = signature<double>().size() - sample.size();
  return signature<T>().substr(before, signature<T>().size() - around);
}

/// Each program and each shared library has its own.
#if defined(__ELF__) || defined(__APPLE__)
[[gnu::visibility("hidden")]]
#endif
inline constexpr char this_binary = 0;

/// There is one for each type in each binary, and the linker knows which types are one.
struct TypeTag {
  std::string_view name;
  std::uint64_t hash;
  const char* binary;
};

template <class T>
inline constexpr TypeTag type_tag{type_name<T>(), hash_word(sizeof(T), hash_text(type_name<T>())),
                                  &this_binary};

/// For tags of two binaries, which no linker has compared. As with RTTI, the qualified name decides, unless
/// it shows that the type is private to its source file.
[[nodiscard]] bool is_one_type(const TypeTag& a, const TypeTag& b);

/// Identifies a type without RTTI.
class TypeId {
 public:
  static const TypeId none;

  constexpr TypeId() = default;
  constexpr explicit TypeId(const TypeTag& tag) : tag_(&tag) {}

  bool operator==(TypeId other) const {
    return tag_ == other.tag_ ||
           (tag_ != nullptr && other.tag_ != nullptr && tag_->hash == other.tag_->hash &&
            tag_->binary != other.tag_->binary && is_one_type(*tag_, *other.tag_));
  }

  /// Equal for equal ids, and perhaps for others.
  [[nodiscard]] std::uint64_t hash() const { return tag_ != nullptr ? tag_->hash : 0; }
  [[nodiscard]] std::string_view name() const { return tag_ != nullptr ? tag_->name : std::string_view{}; }

 private:
  const TypeTag* tag_ = nullptr;
};

inline constexpr TypeId TypeId::none{};

template <class T>
inline constexpr TypeId type_id{type_tag<T>};

}  // namespace flinch::detail
