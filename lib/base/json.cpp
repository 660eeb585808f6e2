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

template <class T>
std::vector<T>* boxed(std::vector<T> list) {
  return list.empty() ? nullptr : new std::vector<T>(std::move(list));
}

template <class T>
T& append(std::vector<T>*& list, T last) {
  if (list == nullptr) list = new std::vector<T>;
  return list->emplace_back(std::move(last));
}

}  // namespace

Json::Json() = default;
Json::Json(bool value) : kind_(Kind::boolean), payload_{.integer = value ? 1 : 0} {}
Json::Json(int value) : kind_(Kind::integer), payload_{.integer = value} {}
Json::Json(std::int64_t value) : kind_(Kind::integer), payload_{.integer = value} {}
Json::Json(double value) : kind_(Kind::real), payload_{.real = value} {}
Json::Json(const char* value) : Json(std::string(value)) {}

Json::Json(std::string value)
    : kind_(Kind::string), short_size_(static_cast<std::uint8_t>(std::min(value.size(), sizeof(Payload)))) {
  if (is_long_string()) {
    payload_ = {.long_string = new std::string(std::move(value))};
  } else {
    payload_ = {.short_string = {}};
    value.copy(payload_.short_string.data(), value.size());
  }
}

Json::Json(const Json& other)
    : kind_(other.kind_), short_size_(other.short_size_), place_(other.place_), payload_(other.payload_) {
  if (is_long_string()) payload_.long_string = new std::string(*other.payload_.long_string);
  if (kind_ == Kind::array) payload_.items = boxed(other.items());
  if (kind_ == Kind::object) payload_.members = boxed(other.members());
}

Json::Json(Json&& other) noexcept
    : kind_(std::exchange(other.kind_, Kind::null)),
      short_size_(other.short_size_),
      place_(other.place_),
      payload_(other.payload_) {}

Json::~Json() {
  if (is_long_string()) delete payload_.long_string;
  if (kind_ == Kind::array) delete payload_.items;
  if (kind_ == Kind::object) delete payload_.members;
}

Json& Json::operator=(const Json& other) {
  if (this != &other) *this = Json(other);
  return *this;
}

Json& Json::operator=(Json&& other) noexcept {
  Json taken(std::move(other));  // `other` may be a part of this value.
  std::swap(kind_, taken.kind_);
  std::swap(short_size_, taken.short_size_);
  std::swap(payload_, taken.payload_);
  place_ = taken.place_;
  return *this;
}

Json Json::array() { return array({}); }

Json Json::array(std::vector<Json> items) {
  Json json;
  json.payload_ = {.items = boxed(std::move(items))};
  json.kind_ = Kind::array;
  return json;
}

Json Json::object() { return object({}); }

Json Json::object(std::vector<Member> members) {
  Json json;
  json.payload_ = {.members = boxed(std::move(members))};
  json.kind_ = Kind::object;
  return json;
}

bool Json::as_bool(bool fallback) const { return kind_ == Kind::boolean ? payload_.integer != 0 : fallback; }

std::int64_t Json::as_integer(std::int64_t fallback) const {
  if (kind_ == Kind::real) return whole(payload_.real).value_or(fallback);
  return kind_ == Kind::integer ? payload_.integer : fallback;
}

double Json::as_number(double fallback) const {
  if (kind_ == Kind::integer) return static_cast<double>(payload_.integer);
  return kind_ == Kind::real ? payload_.real : fallback;
}

std::string_view Json::as_string(std::string_view fallback) const {
  if (is_long_string()) return *payload_.long_string;
  return kind_ == Kind::string ? std::string_view(payload_.short_string.data(), short_size_) : fallback;
}

const std::vector<Json>& Json::items() const {
  static const std::vector<Json> null;
  return kind_ == Kind::array && payload_.items != nullptr ? *payload_.items : null;
}

const std::vector<Json::Member>& Json::members() const {
  static const std::vector<Member> null;
  return kind_ == Kind::object && payload_.members != nullptr ? *payload_.members : null;
}

const Json& Json::operator[](std::string_view key) const {
  static const Json null;
  const Json* member = find(key);
  return member != nullptr ? *member : null;
}

const Json* Json::find(std::string_view key) const {
  for (const Member& member : members()) {
    if (member.key == key) return &member.value;
  }
  return nullptr;
}

Json* Json::find(std::string_view key) {
  if (members().empty()) return nullptr;
  for (Member& member : *payload_.members) {
    if (member.key == key) return &member.value;
  }
  return nullptr;
}

Json& Json::set(std::string_view key, Json value) {
  if (Json* member = find(key)) return *member = std::move(value);
  Member added{std::string(key), std::move(value)};
  if (kind_ != Kind::object) *this = object();
  return append(payload_.members, std::move(added)).value;
}

void Json::erase(std::string_view key) {
  const auto found = std::find_if(members().begin(), members().end(),
                                  [key](const Member& member) { return member.key == key; });
  if (found != members().end()) payload_.members->erase(found);
}

void Json::push_back(Json item) {
  if (kind_ != Kind::array) *this = array();
  append(payload_.items, std::move(item));
}

bool Json::operator==(const Json& other) const {
  if (kind_ == Kind::integer && other.kind_ == Kind::real)
    return whole(other.payload_.real) == payload_.integer;
  if (kind_ == Kind::real && other.kind_ == Kind::integer)
    return whole(payload_.real) == other.payload_.integer;
  if (kind_ != other.kind_) return false;
  const auto same_member = [](const Member& a, const Member& b) {
    return a.key == b.key && a.value == b.value;
  };
  switch (kind_) {
    case Kind::null: return true;
    case Kind::boolean:
    case Kind::integer: return payload_.integer == other.payload_.integer;
    case Kind::real: return payload_.real == other.payload_.real;
    case Kind::string: return as_string() == other.as_string();
    case Kind::array: return items() == other.items();
    case Kind::object: break;
  }
  return std::equal(members().begin(), members().end(), other.members().begin(), other.members().end(),
                    same_member);
}

}  // namespace flinch
