#include "link/fields.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/number.hpp"
#include "base/spelling.hpp"

namespace flinch::detail {
namespace {

using Kind = Shape::Kind;

bool is_integer(const Shape& shape) {
  return shape.kind == Kind::signed_integer || shape.kind == Kind::unsigned_integer;
}

bool is_id(const Shape& shape) { return is_integer(shape) && shape.meaning.type == ParameterType::id; }

/// Empty unless it is an enum that names the value which it holds.
std::string_view value_name(const Shape& shape, const void* at) {
  if (shape.meaning.values == nullptr) return {};
  return name_in(shape.meaning.values, static_cast<std::int64_t>(read_integer(shape, at)));
}

struct Bounds {
  std::int64_t min;
  std::int64_t max;
};

/// What both the integer type and a file can hold.
Bounds bounds_of(const Shape& shape) {
  const bool has_sign = shape.kind == Kind::signed_integer;
  const std::size_t digits = std::min<std::size_t>(shape.size * 8 - (has_sign ? 1 : 0), 63);
  const auto max = static_cast<std::int64_t>((std::uint64_t{1} << digits) - 1);
  return {has_sign ? -max - 1 : 0, max};
}

std::int64_t get_integer(const Shape& shape, const void* at) {
  const std::uint64_t bits = read_integer(shape, at);
  if (shape.kind == Kind::signed_integer) return static_cast<std::int64_t>(bits);
  return static_cast<std::int64_t>(std::min<std::uint64_t>(bits, INT64_MAX));
}

void set_integer(const Shape& shape, void* at, std::int64_t value) {
  const Bounds bounds = bounds_of(shape);
  write_integer(shape, at, static_cast<std::uint64_t>(std::clamp(value, bounds.min, bounds.max)));
}

Number to_number(const Json& json, const AnyDefinition& definition) {
  if (json.is_number()) return json.as_number();
  if (const auto real = definition.parameter<Float>(json.as_string())) return *real;
  if (const auto integer = definition.parameter<Int>(json.as_string())) return *integer;
  return {};
}

void set_real(const Shape& shape, void* at, double value) {
  if (shape.size == sizeof(float)) {
    *static_cast<float*>(at) = static_cast<float>(value);
  } else {
    *static_cast<double*>(at) = value;
  }
}

void assign_json(const Shape& shape, void* at, const Json& json, const AnyDefinition& definition) {
  switch (shape.kind) {
    case Kind::boolean: write_integer(shape, at, json.as_bool() ? 1 : 0); break;
    case Kind::signed_integer:
    case Kind::unsigned_integer:
      set_integer(shape, at,
                  json.is_number() ? json.as_integer()
                                   : number_in(shape.meaning.values, json.as_string()).value_or(0));
      break;
    case Kind::handle:
      if (const auto handle = definition.parameter(json.as_string()))
        std::memcpy(at, &*handle, sizeof(Parameter));
      break;
    case Kind::real: set_real(shape, at, json.as_number()); break;
    case Kind::text: *static_cast<std::string*>(at) = json.as_string(); break;
    case Kind::duration: *static_cast<Duration*>(at) = json.as_number(); break;
    case Kind::number: *static_cast<Number*>(at) = to_number(json, definition); break;
    case Kind::bits:
      static_cast<std::vector<bool>*>(at)->clear();
      for (const Json& item : json.items()) static_cast<std::vector<bool>*>(at)->push_back(item.as_bool());
      break;
    case Kind::sequence:
      shape.resize(at, json.items().size());
      for (std::size_t i = 0; i < json.items().size(); ++i) {
        assign_json(shape.members[0].shape, shape.item(at, i), json.items()[i], definition);
      }
      break;
    case Kind::opaque:
    case Kind::record: break;
  }
}

FieldType field_type(const Shape& shape) {
  if (shape.kind == Kind::boolean || shape.kind == Kind::bits) return FieldType::boolean;
  if (shape.kind == Kind::handle) return FieldType::parameter;
  if (shape.meaning.type) return is_id(shape) ? FieldType::id : FieldType::enumeration;
  if (is_integer(shape)) return FieldType::integer;
  return shape.kind == Kind::text ? FieldType::text : FieldType::real;
}

}  // namespace

double widen(float number) {
  if (!std::isfinite(number)) return number;
  return syntax::read_number(syntax::spell(number)).value_or(syntax::Number{}).value;
}

FieldInfo describe_field(const Member& field, const void* record) {
  const Shape& item = field.shape.kind == Kind::sequence ? field.shape.members[0].shape : field.shape;
  FieldInfo info = field.info;
  info.type = field_type(item);
  info.list = field.shape.kind == Kind::sequence || field.shape.kind == Kind::bits;
  info.tieable = item.kind == Kind::number;
  info.default_value = to_json(field.shape, member_in(record, field));
  if (item.kind == Kind::handle) info.parameter_type = item.meaning.type;
  if (item.meaning.values != nullptr) {
    for_each_value(item.meaning.values, [&](std::string_view name, std::int64_t number) {
      info.values.push_back({std::string{name}, number});
    });
  }
  if (item.meaning.type) return info;
  if (item.kind == Kind::duration || item.kind == Kind::unsigned_integer) {
    info.min = std::max(info.min.value_or(0), 0.0);
  }
  if (is_integer(item) && item.size < sizeof(std::int32_t)) {
    const Bounds bounds = bounds_of(item);
    info.min = std::max(info.min.value_or(-HUGE_VAL), static_cast<double>(bounds.min));
    info.max = std::min(info.max.value_or(HUGE_VAL), static_cast<double>(bounds.max));
  }
  return info;
}

Json to_json(const Shape& shape, const void* at) {
  Json list = Json::array();
  switch (shape.kind) {
    case Kind::boolean: return read_integer(shape, at) != 0;
    case Kind::signed_integer:
    case Kind::unsigned_integer:
      if (const std::string_view name = value_name(shape, at); !name.empty()) return std::string{name};
      return is_id(shape) ? Json{} : get_integer(shape, at);
    case Kind::real:
      return shape.size == sizeof(float) ? widen(*static_cast<const float*>(at))
                                         : *static_cast<const double*>(at);
    case Kind::text: return *static_cast<const std::string*>(at);
    case Kind::duration: return static_cast<const Duration*>(at)->seconds();
    case Kind::number: return widen(NumberAccess::constant(*static_cast<const Number*>(at)));
    case Kind::bits:
      for (const bool bit : *static_cast<const std::vector<bool>*>(at)) list.push_back(bit);
      return list;
    case Kind::sequence:
      for (std::size_t i = 0; i < shape.length(at); ++i) {
        list.push_back(to_json(shape.members[0].shape, item_in(shape, at, i)));
      }
      return list;
    case Kind::handle:
    case Kind::opaque:
    case Kind::record: break;
  }
  return {};
}

void set_fields(const Shape& shape, void* record, const Json& fields, const AnyDefinition& definition) {
  for (const Member& member : shape.members) {
    const Json* given = member.role == Member::Role::field ? fields.find(member.info.name) : nullptr;
    if (given != nullptr) assign_json(member.shape, member_in(record, member), *given, definition);
  }
}

Parameter tie_of(const Shape& shape, const void* at) {
  Parameter handle;
  if (shape.kind == Kind::handle) std::memcpy(static_cast<void*>(&handle), at, sizeof handle);
  return shape.kind == Kind::number ? NumberAccess::tie(*static_cast<const Number*>(at)) : handle;
}

Value to_value(const Shape& shape, const void* at) {
  if (shape.kind == Kind::boolean) return read_integer(shape, at) != 0;
  if (is_id(shape)) return *static_cast<const IdValue*>(at);
  if (shape.meaning.values != nullptr) return EnumValue{value_name(shape, at)};
  if (is_integer(shape)) return detail::to_value(get_integer(shape, at));
  if (shape.kind == Kind::duration) return static_cast<float>(static_cast<const Duration*>(at)->seconds());
  return shape.size == sizeof(float) ? *static_cast<const float*>(at)
                                     : static_cast<float>(*static_cast<const double*>(at));
}

bool assign_value(const Shape& shape, void* at, const Value& value) {
  using boost::variant2::get_if;
  if (const auto* truth = get_if<bool>(&value)) {
    write_integer(shape, at, *truth ? 1 : 0);
  } else if (const auto* id = get_if<IdValue>(&value)) {
    *static_cast<IdValue*>(at) = *id;
  } else if (const auto* named = get_if<EnumValue>(&value)) {
    const auto number = number_in(shape.meaning.values, named->name);
    if (number) write_integer(shape, at, static_cast<std::uint64_t>(*number));
    return number.has_value();
  } else if (const auto* integer = get_if<std::int32_t>(&value)) {
    set_integer(shape, at, *integer);
    return get_integer(shape, at) == *integer;
  } else if (shape.kind == Kind::duration) {
    *static_cast<Duration*>(at) = double{*get_if<float>(&value)};
  } else {
    set_real(shape, at, double{*get_if<float>(&value)});
  }
  return true;
}

}  // namespace flinch::detail
