#include "link/field_checker.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/concat.hpp"
#include "base/spelling.hpp"
#include "base/suggest.hpp"
#include "program/access.hpp"

namespace flinch::detail {
namespace {

class FieldChecker {
 public:
  FieldChecker(Linker& linker, const TypeInfo& type, const BehaviourRecord& use)
      : linker_(linker), program_(linker.program), type_(type), use_(use) {}

  bool check(const Json& fields) {
    for (const Json::Member& member : fields.members()) {
      const auto field = std::find_if(type_.fields.begin(), type_.fields.end(),
                                      [&](const FieldInfo& known) { return known.name == member.key; });
      if (field == type_.fields.end()) {
        report_unknown(member);
      } else if (!field->list) {
        check_item(*field, member.value);
      } else if (member.value.kind() != Json::Kind::array) {
        fail(*field, member.value, "takes a list");
      } else {
        for (const Json& item : member.value.items()) check_item(*field, item);
      }
    }
    return sound_;
  }

 private:
  void report_unknown(const Json::Member& member) {
    Suggestion nearest{member.key};
    for (const FieldInfo& field : type_.fields) nearest.consider(field.name);
    sound_ = false;
    linker_.report_unknown_field(use_, member, nearest.hint());
  }

  void check_item(const FieldInfo& field, const Json& value) {
    const bool is_text = value.kind() == Json::Kind::string;
    if (field.type == FieldType::boolean) {
      if (value.kind() != Json::Kind::boolean) fail(field, value, "takes true or false");
    } else if (field.type == FieldType::text) {
      if (!is_text) fail(field, value, "takes text");
    } else if (field.type == FieldType::enumeration) {
      check_value(field, value);
    } else if (field.type == FieldType::parameter) {
      check_parameter(field, value);
    } else if (is_text && field.tieable) {
      check_tie(field, value);
    } else if (!value.is_number()) {
      Suggestion nearest{value.as_string()};
      linker_.suggest_constants(use_, nearest);
      fail(field, value,
           (field.tieable ? "takes a number or a parameter's name" : "takes a number") + nearest.hint());
    } else {
      check_number(field, value);
    }
  }

  void check_value(const FieldInfo& field, const Json& value) {
    const auto is_it = [&](const NamedValue& known) {
      return value.is_number() ? value == Json{known.number} : value == Json{known.name};
    };
    if (std::ranges::any_of(field.values, is_it)) return;
    Suggestion nearest{value.as_string()};
    std::string names;
    for (const NamedValue& known : field.values) {
      nearest.consider(known.name);
      names += (names.empty() ? "" : ", ") + cite(known.name);
    }
    fail(field, value, "takes one of " + names + (value.is_number() ? "" : nearest.hint()));
  }

  void check_parameter(const FieldInfo& field, const Json& value) {
    const std::string wanted =
        "takes the name of a parameter" +
        (field.parameter_type ? " of the type " + std::string{to_string(*field.parameter_type)} : "");
    const Found found = Access::find(program_, ParameterId{value.as_string()});
    if (!found) return fail(field, value, wanted + nearest_parameter(value.as_string()).hint());
    const VariableType type = type_of(program_, found.index);
    if (!field.parameter_type) return;
    if (type.kind != field.parameter_type) {
      fail(field, value,
           wanted + ", not the " + std::string{to_string(type.kind)} + " " + cite(value.as_string()));
    } else if (const model::Text* unnamed = first_unnamed(type.values, field)) {
      fail(field, value,
           "has no value " + cite(unnamed->text) + ", which " + cite(value.as_string()) + " lists");
    }
  }

  [[nodiscard]] Suggestion nearest_parameter(std::string_view name) const {
    Suggestion nearest{name};
    for (const Label& parameter : program_.parameter_labels) {
      if (!linker_.saturated()) nearest.consider(parameter.name);
    }
    return nearest;
  }

  void check_tie(const FieldInfo& field, const Json& value) {
    const Found found = Access::find(program_, ParameterId{value.as_string()});
    if (!found) {
      Suggestion nearest = nearest_parameter(value.as_string());
      linker_.suggest_constants(use_, nearest);
      fail(field, value,
           "is tied to " + cite(value.as_string()) + ", which is not a parameter" + nearest.hint());
      return;
    }
    const ParameterType type = program_.parameters[found.index].type;
    if (type == ParameterType::integer || (type == ParameterType::real && field.type == FieldType::real))
      return;
    fail(field, value,
         "cannot be tied to the " + std::string{to_string(type)} + " " + cite(value.as_string()));
  }

  void check_number(const FieldInfo& field, const Json& value) {
    const double number = value.as_number();
    const bool whole = field.type == FieldType::integer;
    const double widest = whole ? static_cast<double>(std::numeric_limits<std::int32_t>::max())
                                : static_cast<double>(std::numeric_limits<float>::max());
    const double min = field.min.value_or(whole ? -widest - 1 : -widest);
    const double max = field.max.value_or(widest);
    // A float field's bounds and value meet as floats, or 0.1 would fall outside a bound of 0.1f.
    const auto equal = [&](double bound) {
      return !whole && std::abs(number) <= widest && std::abs(bound) <= widest &&
             static_cast<float>(number) == static_cast<float>(bound);
    };
    if (whole && number != std::floor(number)) {
      fail(field, value, "takes a whole number, not " + syntax::spell(number));
    } else if (!(number >= min) && !equal(min)) {
      fail(field, value, "is out of range: " + syntax::spell(number) + " is less than " + syntax::spell(min));
    } else if (number > max && !equal(max)) {
      fail(field, value, "is out of range: " + syntax::spell(number) + " is more than " + syntax::spell(max));
    }
  }

  void fail(const FieldInfo& field, const Json& value, const std::string& cause) {
    sound_ = false;
    linker_.error(value.place() == Place::none ? use_.place : value.place(),
                  concat({"field ", cite(field.name), " of ", cite(type_.name), " ", cause}));
  }

  Linker& linker_;
  const Program& program_;
  const TypeInfo& type_;
  const BehaviourRecord& use_;
  bool sound_ = true;
};

Json with_literals(const TypeInfo& type, const BehaviourRecord& use) {
  Json fields = *use.fields;
  for (const FieldInfo& field : type.fields) {
    const Json* literal = use.literals->find(field.name);
    if (literal == nullptr || field.type == FieldType::text || field.type == FieldType::parameter) continue;
    Json& value = *fields.find(field.name);
    // An enum's value may be named like a constant.
    if (std::ranges::find(field.values, value.as_string(), &NamedValue::name) == field.values.end())
      value = *literal;
  }
  return fields;
}

}  // namespace

bool settle_fields(Linker& linker, const TypeInfo& type, BehaviourRecord& use) {
  if (!use.literals->is_null()) use.fields = &linker.program.keep(with_literals(type, use));
  return FieldChecker{linker, type, use}.check(*use.fields);
}

const model::Text* first_unnamed(std::span<const model::Text> values, const FieldInfo& field) {
  for (const model::Text& value : values) {
    if (std::ranges::find(field.values, value.text, &NamedValue::name) == field.values.end()) return &value;
  }
  return nullptr;
}

}  // namespace flinch::detail
