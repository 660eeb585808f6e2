#include "flinch/builder.hpp"

#include "flinch/failure.hpp"
#include "flinch/model.hpp"

namespace flinch::detail {

BuilderLink::BuilderLink(ModelBuilder& builder) : builder_(builder.anchor_.weak()) {}

ModelBuilder& BuilderLink::operator*() const {
  ModelBuilder* builder = builder_.get();
  if (builder == nullptr) {
    fail(
        "a parameter, reaction, message, state or transition was added to after its Builder was destroyed; "
        "from then on it is only a handle");
  }
  return *builder;
}

BuilderBase::BuilderBase() : BuilderBase(Registry{}) {}
BuilderBase::BuilderBase(Registry registry) : model_builder_(own(new ModelBuilder{std::move(registry)})) {}

ModelBuilder& BuilderBase::model_builder() const {
  if (model_builder_.get() == nullptr) fail("a Builder was used after it was moved from");
  return *model_builder_;
}

void BuilderBase::queue(std::uint32_t capacity) {
  model_builder().set({Site::Kind::model}, Setting::queue, std::int64_t{capacity});
}
void BuilderBase::frame_rate(double frames) {
  model_builder().set({Site::Kind::model}, Setting::frame_rate, frames);
}
void BuilderBase::exit(std::string name) {
  model_builder().set({Site::Kind::model}, Setting::exits, std::move(name));
}
void BuilderBase::meta(Json meta) {
  model_builder().set({Site::Kind::model}, Setting::meta, std::move(meta));
}

Result<Model> BuilderBase::model() const { return model_builder().model(); }
const Registry& BuilderBase::registry() const { return model_builder().registry(); }

}  // namespace flinch::detail
