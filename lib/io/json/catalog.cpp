#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "base/suggest.hpp"
#include "flinch/io.hpp"
#include "io/encoding.hpp"
#include "io/json/model_format.hpp"
#include "io/json/object_writer.hpp"
#include "io/json/printer.hpp"
#include "io/json/reader.hpp"

namespace flinch::io {
namespace {

/// Each in the order of its enum.
constexpr std::array<std::string_view, 4> kind_names{"function", "action", "decision", "message"};
constexpr std::array<std::string_view, 7> field_type_names{"bool", "int", "float",    "string",
                                                           "enum", "id",  "parameter"};

class CatalogReader : Reader {
 public:
  explicit CatalogReader(Report& report) : Reader(report, Places::dropped) {}

  Catalog read(const Node& root) {
    Catalog catalog;
    if (const Node* definition = find_member(root, "flinch")) {
      error(definition->key_place(), "this is a definition, but a file of types is wanted here");
      return catalog;
    }
    if (!version(root, "flinch_types", "a file of types")) return catalog;
    const Keys key = keys(root, "a file of types", {"flinch_types", "types"});
    each_object(key["types"], Node::Kind::array,
                [&](const Node& node) { catalog.types.push_back(type(node)); });
    return catalog;
  }

 private:
  TypeInfo type(const Node& node) {
    const Keys key = keys(node, "a type", {"kind", "name", "context", "help", "fields"});
    TypeInfo result{.kind = static_cast<TypeKind>(
                        choice(required(node, "a type", "kind", key["kind"]), kind_names).value_or(0)),
                    .name = text(required(node, "a type", "name", key["name"])).text,
                    .context = text(key["context"]).text,
                    .help = text(key["help"]).text};
    std::set<std::string> names;
    each_object(key["fields"], Node::Kind::array, [&](const Node& item) {
      const std::string& name = result.fields.emplace_back(field(item)).name;
      if (!names.insert(name).second) error(item.place(), "a second field is named " + detail::cite(name));
    });
    return result;
  }

  FieldInfo field(const Node& node) {
    const Keys key =
        keys(node, "a field",
             {"name", "type", "list", "tieable", "default", "min", "max", "help", "values", "of"});
    FieldInfo result{
        .name = text(required(node, "a field", "name", key["name"])).text,
        .type = static_cast<FieldType>(
            choice(required(node, "a field", "type", key["type"]), field_type_names).value_or(0)),
        .list = boolean(key["list"]).value_or(false),
        .tieable = boolean(key["tieable"]).value_or(false),
        .default_value = json(key["default"]),
        .help = text(key["help"]).text};
    each(key["values"], Node::Kind::object, [&](const Node& value) {
      if (json(&value).kind() != Json::Kind::integer) mismatch(value, "a whole number");
      result.values.push_back({std::string{value.key()}, json(&value).as_integer()});
    });
    if (const auto of = choice(key["of"], parameter_type_names))
      result.parameter_type = static_cast<ParameterType>(*of);
    if (const auto min = number(key["min"])) result.min = min->value;
    if (const auto max = number(key["max"])) result.max = max->value;
    if (result.min && result.max && *result.min > *result.max)
      error(key["max"]->place(), "'max' is less than 'min'");
    return result;
  }
};

Json field_json(const FieldInfo& field) {
  ObjectWriter object;
  object.add("name", field.name);
  object.add("type", std::string(field_type_names[static_cast<std::size_t>(field.type)]));
  if (field.parameter_type) object.add("of", std::string(to_string(*field.parameter_type)));
  ObjectWriter values;
  for (const NamedValue& value : field.values) values.add(value.name, value.number);
  object.add_filled("values", values.take());
  object.add_flag("list", field.list);
  object.add_flag("tieable", field.tieable);
  object.add_given("default", field.default_value);
  if (field.min && std::isfinite(*field.min)) object.add("min", *field.min);
  if (field.max && std::isfinite(*field.max)) object.add("max", *field.max);
  object.add_filled("help", field.help);
  return object.take();
}

Json type_json(const TypeInfo& type) {
  ObjectWriter object;
  object.add("kind", std::string(kind_names[static_cast<std::size_t>(type.kind)]));
  object.add("name", type.name);
  object.add_filled("context", type.context);
  object.add_filled("help", type.help);
  Json fields;
  for (const FieldInfo& field : type.fields) fields.push_back(field_json(field));
  object.add_filled("fields", std::move(fields));
  return object.take();
}

}  // namespace

Result<Catalog> parse_catalog(std::string_view text, std::string name) {
  Result<std::string> decoded = decode(text, name);
  if (!decoded) return decoded.diagnostics();
  const Source source(std::move(name), *std::move(decoded));
  Report report(source);
  const Document document(source, report);
  Catalog catalog = document.root() != nullptr ? CatalogReader(report).read(*document.root()) : Catalog{};
  if (!report.empty()) return report.take();
  return catalog;
}

Result<Catalog> load_catalog(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  if (!bytes) return bytes.diagnostics();
  return parse_catalog(*bytes, path);
}

std::string to_text(const Catalog& catalog) {
  Json types = Json::array();
  for (const TypeInfo& type : catalog.types) types.push_back(type_json(type));
  ObjectWriter object;
  object.add("flinch_types", format_version);
  object.add("types", std::move(types));
  return print_file(object.take());
}

}  // namespace flinch::io
