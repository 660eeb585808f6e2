#include "flinch/detail/prototype.hpp"

// The members that the public headers leave out of line, so that they compile sooner.
namespace flinch::detail {

Shape::Shape() = default;
Shape::Shape(const Shape& other) = default;
Shape::Shape(Shape&& other) noexcept = default;
Shape& Shape::operator=(const Shape& other) = default;
Shape& Shape::operator=(Shape&& other) noexcept = default;
Shape::~Shape() = default;

Member& Shape::add_member() { return members.emplace_back(); }

Bindings::Bindings() = default;
Bindings::Bindings(const Bindings& other) = default;
Bindings::Bindings(Bindings&& other) noexcept = default;
Bindings& Bindings::operator=(const Bindings& other) = default;
Bindings& Bindings::operator=(Bindings&& other) noexcept = default;
Bindings::~Bindings() = default;

Prototype::Prototype() = default;
Prototype::Prototype(Prototype&& other) noexcept = default;
Prototype& Prototype::operator=(Prototype&& other) noexcept = default;
Prototype::~Prototype() = default;

}  // namespace flinch::detail
