#include "flinch/builder.hpp"

#include "flinch/model.hpp"

namespace flinch::detail {

BuilderBase::BuilderBase() : BuilderBase(Registry{}) {}
BuilderBase::BuilderBase(Registry registry) : draft_(own(new Draft{std::move(registry)})) {}

void BuilderBase::queue(std::uint32_t capacity) {
  draft_->set({Site::Kind::model}, Setting::queue, std::int64_t{capacity});
}
void BuilderBase::meta(Json meta) { draft_->set({Site::Kind::model}, Setting::meta, std::move(meta)); }

Result<Model> BuilderBase::model() const { return draft_->model(); }
const Registry& BuilderBase::registry() const { return draft_->registry(); }

}  // namespace flinch::detail
