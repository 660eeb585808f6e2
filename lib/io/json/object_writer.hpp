#pragma once

#include <string>
#include <utility>
#include <vector>

#include "flinch/json.hpp"

namespace flinch::io {

inline Json placed(Json value, Place place) {
  value.set_place(place);
  return value;
}

/// Builds an object in order, leaving out what goes without saying.
class ObjectWriter {
 public:
  void add(std::string key, Json value) { members_.push_back({std::move(key), std::move(value)}); }

  void add_flag(const char* key, bool set) {
    if (set) add(key, true);
  }

  /// Unless it is null.
  void add_given(const char* key, const Json& value) {
    if (!value.is_null()) add(key, value);
  }

  /// Unless it is an empty string, array or object. A number counts as filled.
  void add_filled(const char* key, Json value) {
    if (value.is_number() || !value.as_string().empty() || !value.items().empty() || !value.members().empty())
      add(key, std::move(value));
  }

  [[nodiscard]] Json take() { return Json::object(std::move(members_)); }

 private:
  std::vector<Json::Member> members_;
};

}  // namespace flinch::io
