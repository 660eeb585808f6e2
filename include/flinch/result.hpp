#pragma once

#include <optional>
#include <utility>

#include "flinch/diagnostic.hpp"

namespace flinch {

namespace detail {
Diagnostics list_of(Diagnostic&& diagnostic);
[[noreturn]] void fail_to_read(const Diagnostics& errors);
}  // namespace detail

/// A value, perhaps with warnings, or the errors that kept it from being made.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value, Diagnostics warnings = {}) : value_(std::move(value)), diagnostics_(std::move(warnings)) {}
  Result(Diagnostics errors) : diagnostics_(std::move(errors)) {}
  Result(Diagnostic error) : diagnostics_(detail::list_of(std::move(error))) {}

  explicit operator bool() const { return value_.has_value(); }

  /// If there is no value, these stop the program with the errors; see failure.hpp.
  T& operator*() & { return *operator->(); }
  const T& operator*() const& { return *operator->(); }
  T operator*() && { return std::move(*operator->()); }
  T* operator->() {
    if (!value_) detail::fail_to_read(diagnostics_);
    return &*value_;
  }
  const T* operator->() const {
    if (!value_) detail::fail_to_read(diagnostics_);
    return &*value_;
  }

  [[nodiscard]] const Diagnostics& diagnostics() const& { return diagnostics_; }
  [[nodiscard]] Diagnostics diagnostics() && { return std::move(diagnostics_); }

 private:
  std::optional<T> value_;
  Diagnostics diagnostics_;
};

/// Success, perhaps with warnings, or errors.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Diagnostics diagnostics);
  Result(Diagnostic diagnostic);

  explicit operator bool() const { return !has_errors(diagnostics_); }

  [[nodiscard]] const Diagnostics& diagnostics() const& { return diagnostics_; }
  [[nodiscard]] Diagnostics diagnostics() &&;

 private:
  Diagnostics diagnostics_;
};

}  // namespace flinch
