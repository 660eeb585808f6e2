// Xlib defines `Status` and `Bool` as macros for `int`. This makes them aliases of `int` instead, which serve
// Xlib's own headers as well, and leave `flinch::Status` and `flinch::Bool` alone.
//
// flinch's headers include this. Include it yourself after an Xlib.h that comes later than they do. That is
// why it has no include guard.
#if defined(_X11_XLIB_H_) && defined(Status)
#undef Status
using Status = int;
#endif
#if defined(_X11_XLIB_H_) && defined(Bool)
#undef Bool
using Bool = int;
#endif
