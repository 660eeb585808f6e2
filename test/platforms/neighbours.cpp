// Only has to compile: every public header, after the macros that engines have.

#if defined(_WIN32)
#undef NOMINMAX
#include <windows.h>
#endif

#include "other_headers.hpp"

#if __has_include(<X11/Xlib.h>) && defined(__linux__)
#include <X11/Xlib.h>
#endif

// libstdc++ drops these two of <windows.h>, and Microsoft's library does not.
#undef min
#undef max
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))

// Qt's.
#define emit
#define signals public
#define slots
#define foreach Q_FOREACH
#define forever for (;;)

#include "flinch_headers.hpp"

flinch::Status use_templates(flinch::Builder<>& builder, flinch::Agent& agent, flinch::Bool flag,
                             flinch::Int count) {
  builder.reaction("Clamp").run(assign(count, (flinch::min)((flinch::max)(count, 0), 9)));
  return agent.get(flag) ? agent.set(count, std::int64_t{1}) : flinch::Status::ok;
}
