#pragma once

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

  [[nodiscard]] static Json array(std::vector<Json> items = {});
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
  [[nodiscard]] const std::vector<Json>& items() const { return items_; }
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }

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
  Kind kind_ = Kind::null;
  Place place_ = Place::none;
  std::int64_t integer_ = 0;
  double real_ = 0;
  std::string string_;
  std::vector<Json> items_;
  std::vector<Member> members_;
};

struct Json::Member {
  std::string key;
  Json value;
  /// Of the key.
  Place place = Place::none;
};

}  // namespace flinch
