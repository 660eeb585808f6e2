#include "flinch/json.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace flinch {
namespace {

std::optional<std::int64_t> whole(double number) {
  constexpr double bound = 0x1p63;
  if (number >= -bound && number < bound && std::trunc(number) == number)
    return static_cast<std::int64_t>(number);
  return std::nullopt;
}

}  // namespace

Json::Json() = default;
Json::Json(bool value) : kind_(Kind::boolean), integer_(value ? 1 : 0) {}
Json::Json(int value) : kind_(Kind::integer), integer_(value) {}
Json::Json(std::int64_t value) : kind_(Kind::integer), integer_(value) {}
Json::Json(double value) : kind_(Kind::real), real_(value) {}
Json::Json(const char* value) : kind_(Kind::string), string_(value) {}
Json::Json(std::string value) : kind_(Kind::string), string_(std::move(value)) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::operator=(const Json& other) {
  if (this != &other) *this = Json(other);
  return *this;
}

Json& Json::operator=(Json&& other) noexcept {
  Json taken(std::move(other));  // `other` may be a part of this value.
  kind_ = taken.kind_;
  place_ = taken.place_;
  integer_ = taken.integer_;
  real_ = taken.real_;
  string_.swap(taken.string_);
  items_.swap(taken.items_);
  members_.swap(taken.members_);
  return *this;
}

Json Json::array(std::vector<Json> items) {
  Json json;
  json.kind_ = Kind::array;
  json.items_ = std::move(items);
  return json;
}

Json Json::object() { return object({}); }

Json Json::object(std::vector<Member> members) {
  Json json;
  json.kind_ = Kind::object;
  json.members_ = std::move(members);
  return json;
}

bool Json::as_bool(bool fallback) const { return kind_ == Kind::boolean ? integer_ != 0 : fallback; }

std::int64_t Json::as_integer(std::int64_t fallback) const {
  if (kind_ == Kind::real) return whole(real_).value_or(fallback);
  return kind_ == Kind::integer ? integer_ : fallback;
}

double Json::as_number(double fallback) const {
  if (kind_ == Kind::integer) return static_cast<double>(integer_);
  return kind_ == Kind::real ? real_ : fallback;
}

std::string_view Json::as_string(std::string_view fallback) const {
  return kind_ == Kind::string ? std::string_view(string_) : fallback;
}

const Json& Json::operator[](std::string_view key) const {
  static const Json null;
  const Json* member = find(key);
  return member != nullptr ? *member : null;
}

const Json* Json::find(std::string_view key) const {
  for (const Member& member : members_) {
    if (member.key == key) return &member.value;
  }
  return nullptr;
}

Json* Json::find(std::string_view key) {
  for (Member& member : members_) {
    if (member.key == key) return &member.value;
  }
  return nullptr;
}

Json& Json::set(std::string_view key, Json value) {
  if (Json* member = find(key)) return *member = std::move(value);
  Member added{std::string(key), std::move(value)};
  if (kind_ != Kind::object) *this = object();
  members_.push_back(std::move(added));
  return members_.back().value;
}

void Json::erase(std::string_view key) {
  const auto found = std::find_if(members_.begin(), members_.end(),
                                  [key](const Member& member) { return member.key == key; });
  if (found != members_.end()) members_.erase(found);
}

void Json::push_back(Json item) {
  if (kind_ != Kind::array) *this = array();
  items_.push_back(std::move(item));
}

bool Json::operator==(const Json& other) const {
  if (kind_ == Kind::integer && other.kind_ == Kind::real) return whole(other.real_) == integer_;
  if (kind_ == Kind::real && other.kind_ == Kind::integer) return whole(real_) == other.integer_;
  const auto same_member = [](const Member& a, const Member& b) {
    return a.key == b.key && a.value == b.value;
  };
  return kind_ == other.kind_ && integer_ == other.integer_ && real_ == other.real_ &&
         string_ == other.string_ && items_ == other.items_ &&
         std::equal(members_.begin(), members_.end(), other.members_.begin(), other.members_.end(),
                    same_member);
}

}  // namespace flinch
