#include "flinch/builder.hpp"

#include "flinch/model.hpp"

namespace flinch::detail {

BuilderBase::BuilderBase() : BuilderBase(Registry{}) {}
BuilderBase::BuilderBase(Registry registry) : model_builder_(own(new ModelBuilder{std::move(registry)})) {}

void BuilderBase::queue(std::uint32_t capacity) {
  model_builder_->set({Site::Kind::model}, Setting::queue, std::int64_t{capacity});
}
void BuilderBase::meta(Json meta) {
  model_builder_->set({Site::Kind::model}, Setting::meta, std::move(meta));
}

Result<Model> BuilderBase::model() const { return model_builder_->model(); }
const Registry& BuilderBase::registry() const { return model_builder_->registry(); }

}  // namespace flinch::detail
