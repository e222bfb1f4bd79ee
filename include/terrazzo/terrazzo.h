/// \file
/// The C API, for C99 and later and for bindings to other languages. Link terrazzo::c or terrazzo::c_shared.
/// The renderers for SDL, OpenGL and raylib have headers and libraries of their own.
///
/// These rules hold for every function, unless its comment says otherwise:
/// - A function that returns an owned handle returns null on failure. The caller frees the handle with the
///   `destroy` function of its type, which accepts null. Owners may be destroyed in any order.
/// - Arguments are borrowed for the call. Strings are null-terminated UTF-8, and are copied if they are kept.
/// - A null `options` or `filter` means the defaults, and `error` may be null. Any other null pointer is
///   `TZ_ERROR_INVALID_ARGUMENT`, except for an array of zero elements.
/// - Outputs are written only if the status is `TZ_OK`, and `error` only if it is not.
/// - A returned array or string belongs to the handle that returned it.
/// - A handle, together with the handles borrowed from it, is for one thread at a time.
/// - Callbacks must return normally, without `longjmp`. Their `user_data` must outlive their use.
#ifndef TERRAZZO_TERRAZZO_H
#define TERRAZZO_TERRAZZO_H

#include <terrazzo/c/bodies.h>
#include <terrazzo/c/device.h>
#include <terrazzo/c/edit.h>
#include <terrazzo/c/grid.h>
#include <terrazzo/c/paths.h>
#include <terrazzo/c/rules.h>
#include <terrazzo/c/scene.h>
#include <terrazzo/c/spawner.h>
#include <terrazzo/c/world.h>

#endif
