#include "import/unity/override.hpp"

#include <set>
#include <vector>

#include "base/suggest.hpp"
#include "import/unity/recognise.hpp"

namespace flinch::unity {
namespace {

/// The main object of the asset that `reference` leads to, or null after an error.
Object* find_overridden(const Field& reference, Project& project, Report& report) {
  const Reference target = reference.reference();
  if (target.id == FileId::null) {
    reference.report(Severity::error,
                     "this override controller has no controller to override; give it one in Unity");
    return nullptr;
  }
  if (Asset* asset = reference.referred_asset()) {
    Object* main = find_controller(*asset, report);
    Object* named = asset->find(target.id);
    return main != nullptr && named != nullptr && named->type == ClassId::controller ? named : main;
  }
  const std::string path = project.path_of(target.guid);
  reference.report(
      Severity::error,
      path.empty()
          ? "the controller that this overrides was not found; its .meta file has the GUID " +
                detail::cite(target.guid) + ", so say where that is with --assets"
          : "the controller that this overrides is not a text asset; import " + path + " to see why");
  return nullptr;
}

}  // namespace

std::optional<Override> read_override(const Field& fields, Project& project, Report& report) {
  Override result{fields["m_Name"].text(), fields, "", {}};
  std::set<const Object*> seen;
  for (bool is_override = true; is_override;) {
    for (const Field& pair : result.base["m_Clips"].items()) {
      // A pair with no override keeps its clip. The outermost override of a clip wins.
      if (pair["m_OverrideClip"].reference().id != FileId::null &&
          pair["m_OriginalClip"].reference().id != FileId::null)
        result.swaps.emplace(pair["m_OriginalClip"].reference(), pair["m_OverrideClip"]);
    }
    const Field reference = result.base["m_Controller"];
    Object* object = find_overridden(reference, project, report);
    if (object == nullptr) return std::nullopt;
    if (!seen.insert(object).second)
      reference.report(Severity::error,
                       "override controllers override each other in a ring; give one a controller in Unity");
    if (report.failed()) return std::nullopt;
    result.base = Field(*reference.referred_asset(), *object, project, report);
    result.base_name = project.name_of(reference.reference().guid);
    is_override = object->type == ClassId::override_controller;
  }
  return result;
}

}  // namespace flinch::unity
