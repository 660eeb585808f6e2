#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/diagnostic.hpp"

namespace flinch {

/// Free-form data: `meta`, and the fields of actions and decisions. Objects keep their order.
/// Reading never fails: what is absent or of another kind reads as null, empty or the fallback.
class Json {
 public:
  enum class Kind : std::uint8_t { null, boolean, integer, real, string, array, object };
  struct Member;

  Json();
  Json(bool value);
  Json(int value);
  Json(std::int64_t value);
  Json(double value);
  Json(const char* value);
  Json(std::string value);
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;
  ~Json();

  [[nodiscard]] static Json array();
  [[nodiscard]] static Json array(std::vector<Json> items);
  [[nodiscard]] static Json object();
  [[nodiscard]] static Json object(std::vector<Member> members);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_null() const { return kind_ == Kind::null; }
  [[nodiscard]] bool is_number() const { return kind_ == Kind::integer || kind_ == Kind::real; }

  [[nodiscard]] bool as_bool(bool fallback = false) const;
  /// A whole real, such as 5.0, counts.
  [[nodiscard]] std::int64_t as_integer(std::int64_t fallback = 0) const;
  [[nodiscard]] double as_number(double fallback = 0) const;
  [[nodiscard]] std::string_view as_string(std::string_view fallback = {}) const;
  [[nodiscard]] const std::vector<Json>& items() const;
  [[nodiscard]] const std::vector<Member>& members() const;

  /// The member of that name, or null.
  [[nodiscard]] const Json& operator[](std::string_view key) const;
  [[nodiscard]] const Json* find(std::string_view key) const;
  [[nodiscard]] Json* find(std::string_view key);

  /// Replaces the member, or adds it last. What was not an object becomes one.
  Json& set(std::string_view key, Json value);
  void erase(std::string_view key);
  /// What was not an array becomes one.
  void push_back(Json item);

  [[nodiscard]] Place place() const { return place_; }
  void set_place(Place place) { place_ = place; }

  /// Compares contents in order, not places. 5 equals 5.0.
  [[nodiscard]] bool operator==(const Json& other) const;

 private:
  /// One word, chosen by `kind_`, since a file can spell a value in two bytes. The pointers own. Those of an
  /// array and an object may be null while it is empty.
  union Payload {
    /// Also a bool.
    std::int64_t integer = 0;
    double real;
    /// Ends with a zero, as a `std::string` does.
    std::array<char, 8> short_string;
    std::string* long_string;
    std::vector<Json>* items;
    std::vector<Member>* members;
  };

  [[nodiscard]] bool is_long_string() const {
    return kind_ == Kind::string && short_size_ == sizeof(Payload);
  }

  Kind kind_ = Kind::null;
  /// The bytes of a short string. `sizeof(Payload)` marks a long one.
  std::uint8_t short_size_ = 0;
  Place place_ = Place::none;
  Payload payload_{};
};

struct Json::Member {
  std::string key;
  Json value;
  /// Of the key.
  Place place = Place::none;
};

}  // namespace flinch
