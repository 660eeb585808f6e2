#pragma once

// What the `.inl` files here use, for an executor to include first.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

#include <cstring>
#include "flinch/limits.hpp"
#include "program/angle.hpp"
#include "program/arithmetic.hpp"
#include "program/player.hpp"
