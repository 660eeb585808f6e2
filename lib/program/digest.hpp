#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "flinch/detail/type_id.hpp"
#include "flinch/model.hpp"

/// How a program's fingerprint is worked out. Stored snapshots hold the result.
namespace flinch::detail {

/// FNV-1a, over words as eight little-endian bytes.
class Digest {
 public:
  /// Goes on from the `value` of another.
  explicit Digest(std::uint64_t so_far = hash_seed) : hash_(so_far) {}

  [[nodiscard]] std::uint64_t value() const { return hash_; }

  void word(std::uint64_t value) {
    for (unsigned shift = 0; shift < 64; shift += 8) byte(static_cast<char>(value >> shift));
  }
  template <class... Small>
  void marks(Small... values) {
    (byte(static_cast<char>(values)), ...);
  }
  void number(double value) {
    word(value == 0 || std::isnan(value) ? 0 : std::bit_cast<std::uint64_t>(value));
  }

  void text(std::string_view value) {
    word(value.size());
    hash_ = hash_text(value, hash_);
  }

  /// A condition or an effect, whatever its spacing.
  void code(const model::Text& source) {
    bool quoted = false;
    for (const char letter : source.text) {
      quoted = quoted != (letter == '\'');
      if (quoted || static_cast<unsigned char>(letter) > ' ') byte(letter);
    }
    byte(0);
  }

  /// A definition that does without a feature keeps the fingerprint that stored snapshots have.
  void code_if_any(char mark, const model::Text& source) {
    if (source.empty()) return;
    byte(mark);
    code(source);
  }

  void effects(const model::Effects& list) {
    word(list.size());
    for (const model::Text& effect : list) code(effect);
  }

  /// Whatever the order of an object's members. Null is an empty object, and 5 is 5.0.
  void json(const Json& value) {
    if (value.is_number()) {
      byte('n');
      number(value.as_number());
    } else if (value.kind() == Json::Kind::boolean) {
      byte(value.as_bool() ? 't' : 'f');
    } else if (value.kind() == Json::Kind::string) {
      byte('s');
      text(value.as_string());
    } else if (value.kind() == Json::Kind::array) {
      byte('a');
      word(value.items().size());
      for (const Json& item : value.items()) json(item);
    } else {
      std::uint64_t sum = 0;
      for (const Json::Member& member : value.members()) {
        Digest part;
        part.text(member.key);
        part.json(member.value);
        sum += part.value();
      }
      byte('o');
      word(sum);
    }
  }

 private:
  void byte(char value) { hash_ = hash_text({&value, 1}, hash_); }

  std::uint64_t hash_;
};

/// A hash of an action's fields, whatever their order.
inline std::uint64_t fingerprint_of(const Json& fields) {
  Digest digest;
  digest.json(fields);
  return digest.value();
}

}  // namespace flinch::detail
