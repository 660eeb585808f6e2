#pragma once

// What a game needs to write a definition and run it. Files, crowds, signals and tools have their own
// headers.
#include "flinch/builder.hpp"
#include "flinch/checkpoint.hpp"
#include "flinch/compile.hpp"
#include "flinch/controller.hpp"
#include "flinch/coroutine.hpp"
#include "flinch/data.hpp"
#include "flinch/failure.hpp"
#include "flinch/fault.hpp"
#include "flinch/inputs.hpp"
#include "flinch/observer.hpp"
#include "flinch/registry.hpp"
#include "flinch/snapshot.hpp"
