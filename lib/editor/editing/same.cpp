#include "editor/editing/same.hpp"

namespace flinch::ui {

bool same(const model::Constant& a, const model::Constant& b) {
  using It = model::Constant;
  return same_in<&It::name, &It::value>(a, b);
}

bool same(const model::MessageField& a, const model::MessageField& b) {
  using It = model::MessageField;
  return same_in<&It::name, &It::type, &It::values>(a, b);
}

bool same(const model::Action& a, const model::Action& b) {
  using It = model::Action;
  return same_in<&It::type, &It::fields, &It::meta>(a, b);
}

bool same(const model::ClipEvent& a, const model::ClipEvent& b) {
  using It = model::ClipEvent;
  return same_in<&It::name, &It::at, &It::frame, &It::until, &It::until_frame, &It::meta>(a, b);
}

bool same(const model::BlendPoint& a, const model::BlendPoint& b) {
  using It = model::BlendPoint;
  return same_in<&It::at, &It::play, &It::speed, &It::weight, &It::meta, &It::cycle_offset, &It::mirror>(a,
                                                                                                         b);
}

bool same(const model::Motion& a, const model::Motion& b) {
  using It = model::Motion;
  return same_in<&It::clip, &It::blend, &It::by, &It::points, &It::nearest, &It::normalize, &It::meta>(a, b);
}

bool same(const model::SyncedPlay& a, const model::SyncedPlay& b) {
  using It = model::SyncedPlay;
  return same_in<&It::state, &It::play>(a, b);
}

bool same(const model::WeightedTarget& a, const model::WeightedTarget& b) {
  using It = model::WeightedTarget;
  return same_in<&It::target, &It::weight>(a, b);
}

bool same(const model::Transition& a, const model::Transition& b) {
  using It = model::Transition;
  return same_in<&It::on, &It::when, &It::move, &It::target, &It::otherwise, &It::priority, &It::hold,
                 &It::reenter, &It::history, &It::clear_stack, &It::run, &It::meta, &It::targets, &It::force,
                 &It::fade, &It::offset>(a, b);
}

}  // namespace flinch::ui
