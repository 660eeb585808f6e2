#include "import/unity/field.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

#include "base/suggest.hpp"
#include "import/unity/recognise.hpp"

namespace flinch::unity {
namespace {

using Kind = yaml::Node::Kind;

/// About what a value takes in the model, in bytes.
constexpr std::size_t value_cost = 64;

constexpr std::array<std::string_view, 13> bookkeeping{"m_ObjectHideFlags",
                                                       "m_CorrespondingSourceObject",
                                                       "m_PrefabInstance",
                                                       "m_PrefabAsset",
                                                       "m_PrefabInternal",
                                                       "m_PrefabParentObject",
                                                       "m_GameObject",
                                                       "m_Enabled",
                                                       "m_EditorHideFlags",
                                                       "m_Script",
                                                       "m_Name",
                                                       "m_EditorClassIdentifier",
                                                       "serializedVersion"};

/// A number only where writing it back gives the same text, so that a GUID or `007` stays as it is.
Json scalar_data(const yaml::Node& node) {
  if (node.quoted || node.key == "guid") return node.text;
  if (const auto whole = parse_integer(node.text)) {
    return std::to_string(*whole) == node.text ? Json(*whole) : Json(node.text);
  }
  const auto number = node.text.find('.') != std::string::npos ? parse_number(node.text) : std::nullopt;
  return number ? json_number(*number) : Json(node.text);
}

}  // namespace

Json json_number(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  const bool is_whole = std::abs(number) < 1e15 && number == std::trunc(number);
  return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Field::Field(Asset& asset, Object& object, Project& project, Report& report)
    : asset_(&asset), project_(&project), report_(&report), node_(object.body()), mark_{object.line, 0} {
  if (node_ != nullptr) return;
  // A behaviour holds a user's data, which nothing here depends on.
  const bool is_vital = object.type != ClassId::behaviour;
  const auto& error = object.document().error;
  if (error) mark_ = error->mark;
  this->report(is_vital ? Severity::error : Severity::warning,
               "this object is damaged (" + (error ? error->message : "it has no fields") + "); " +
                   (is_vital ? "restore the file from version control" : "it is left out"));
}

Field Field::at(const yaml::Node* node) const {
  Field field = *this;
  field.node_ = report_->spend(node != nullptr ? value_cost + node->text.size() : 0) ? node : nullptr;
  if (node != nullptr) field.mark_ = node->mark;
  return field;
}

Field Field::operator[](std::string_view key) const {
  if (node_ == nullptr || !report_->spend(node_->children.size())) return at(nullptr);
  if (node_->kind != Kind::mapping) expected("fields");
  return at(node_->find(key));
}

void Field::report(Severity severity, std::string message) const {
  report_->add(asset_->diagnose(severity, std::move(message), mark_));
}

void Field::expected(std::string_view what) const {
  report(Severity::error, "expected " + std::string(what) +
                              (node_->key.empty() ? "" : " for " + detail::cite(node_->key)) +
                              "; the file is damaged, so restore it from version control");
}

std::string Field::text() const {
  if (node_ == nullptr) return {};
  if (node_->kind != Kind::scalar) expected("text");
  return node_->text;
}

double Field::number(double fallback) const {
  if (node_ == nullptr) return fallback;
  const auto number = parse_number(node_->text);
  if (!number) expected("a number");
  return number.value_or(fallback);
}

std::int64_t Field::integer(std::int64_t fallback) const {
  if (node_ == nullptr) return fallback;
  const auto whole = parse_integer(node_->text);
  if (!whole) expected("a whole number");
  return whole.value_or(fallback);
}

bool Field::flag(bool fallback) const { return integer(fallback ? 1 : 0) != 0; }

std::vector<Field> Field::items() const {
  std::vector<Field> items;
  if (node_ == nullptr) return items;
  if (!node_->text.empty()) expected("a list");
  for (const yaml::Node& child : node_->children) {
    if (const Field item = at(&child)) items.push_back(item);
    if (report_->failed()) break;
  }
  return items;
}

std::vector<std::pair<Field, Field>> Field::pairs() const {
  std::vector<std::pair<Field, Field>> pairs;
  for (const Field& item : items()) {
    const Field entry = item["data"] ? item["data"] : item;
    pairs.emplace_back(entry["first"], entry["second"]);
  }
  return pairs;
}

Json Field::point() const {
  const double x = (*this)["x"].number();
  const double y = (*this)["y"].number();
  return node_ != nullptr && std::isfinite(x + y) ? Json::array({json_number(x), json_number(y)}) : Json();
}

Json Field::data() const {
  if (node_ == nullptr || !report_->spend(node_->key.size())) return {};
  if (node_->kind == Kind::scalar) return scalar_data(*node_);
  std::vector<Json> values;
  std::vector<Json::Member> members;
  std::unordered_set<std::string_view> keys(bookkeeping.begin(), bookkeeping.end());
  // Only an object's own fields are bookkeeping; beneath them, the names are the user's.
  if (node_->key != "MonoBehaviour") keys.clear();
  for (const Field& item : items()) {
    if (node_->kind == Kind::sequence) {
      values.push_back(item.data());
    } else if (keys.insert(item.node_->key).second) {
      members.push_back({item.node_->key, item.data()});
    }
  }
  return node_->kind == Kind::sequence ? Json::array(std::move(values)) : Json::object(std::move(members));
}

Reference Field::reference() const {
  Reference reference{FileId{(*this)["fileID"].integer()}, (*this)["guid"].text()};
  if (reference.guid.empty()) reference.guid = asset_->guid();
  return reference;
}

Asset* Field::referred_asset() const {
  const Reference target = reference();
  if (target.id == FileId::null) return nullptr;
  return target.guid == asset_->guid() ? asset_ : project_->open(target.guid);
}

Field Field::follow(std::initializer_list<ClassId> types, std::string_view noun) const {
  const Reference target = reference();
  if (target.id == FileId::null) return at(nullptr);
  Asset* asset = referred_asset();
  Object* object = asset != nullptr ? asset->find(target.id) : nullptr;
  const std::string subject = "this " + std::string(noun);
  if (object != nullptr && std::find(types.begin(), types.end(), object->type) != types.end()) {
    return {*asset, *object, *project_, *report_};
  }
  if (object != nullptr) {
    report(Severity::error, "this should refer to a " + std::string(noun) + ", but line " +
                                std::to_string(object->line + 1) +
                                " starts another kind of object; restore the file from version control");
  } else if (asset == nullptr) {
    report(Severity::warning,
           subject + " is in an asset that was not found, and is left out; say where it is with --assets");
  } else if (asset == asset_ && asset->may_be_cut_off(target.id)) {
    report(Severity::error, truncation(subject + " is missing from it"));
  } else {
    report(Severity::warning, subject + " is missing from the file, as after a bad merge, and is left out");
  }
  return at(nullptr);
}

}  // namespace flinch::unity
