#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "flinch/json.hpp"
#include "flinch/value.hpp"

namespace flinch {

enum class FieldType : std::uint8_t {
  boolean,
  integer,
  real,
  text,
  enumeration,  ///< One of `FieldInfo::values`.
  id,           ///< Only in a message.
  parameter,    ///< The name of a parameter, for the code to write or fire.
};

struct NamedValue {
  std::string name{};
  std::int64_t number = 0;
};

/// One field of an action, a decision or a message.
struct FieldInfo {
  std::string name{};
  FieldType type = FieldType::real;
  /// The field is a list of `type`.
  bool list = false;
  /// A file may give the name of a parameter in place of the number.
  bool tieable = false;
  Json default_value{};
  /// Inclusive. Of each item, for a list.
  std::optional<double> min{};
  std::optional<double> max{};
  std::string help{};
  /// An enum's. For a field that names an enum parameter, those that the parameter may list.
  std::vector<NamedValue> values{};
  /// For a field that names a parameter. Absent means any.
  std::optional<ParameterType> parameter_type{};
};

enum class TypeKind : std::uint8_t { function, action, decision, message };

/// Something that a game has registered for files to name.
struct TypeInfo {
  TypeKind kind = TypeKind::function;
  std::string name{};
  /// The C++ context type that it works on. Empty if any will do.
  std::string context{};
  std::vector<FieldInfo> fields{};
  std::string help{};
};

/// A registry without its code: enough to check a file and to fill an editor's palette.
struct Catalog {
  std::vector<TypeInfo> types{};
};

}  // namespace flinch
