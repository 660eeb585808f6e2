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

/// The type's name as this compiler spells it. For messages and identity within a program; never stored.
template <class T>
constexpr std::string_view type_name() {
  constexpr std::string_view probe = "double";
  constexpr std::size_t before = signature<double>().find(probe);
  constexpr std::size_t around = signature<double>().size() - probe.size();
  return signature<T>().substr(before, signature<T>().size() - around);
}

/// Identifies a type without RTTI, and across shared libraries.
enum class TypeId : std::uint64_t { none = 0 };

template <class T>
inline constexpr TypeId type_id{hash_word(sizeof(T), hash_text(type_name<T>()))};

}  // namespace flinch::detail
