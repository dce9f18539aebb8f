/* Vantage, a game camera runtime. This header brings in the whole core API.
 *
 * Units: lengths and coordinates are in the host's space (vtg_options.space; by default right-handed,
 * +Y up, facing -Z, metres). Times are seconds, angles radians, screen coordinates pixels from the
 * window's top left.
 * Errors: a call that fails returns a vtg_result, a zero id or NULL, changes nothing, and leaves a
 * message in vtg_last_error.
 * Ownership: the library copies what it is given. What it returns stays the library's, and is valid
 * until the next call that changes the world, unless a comment says otherwise.
 * Callbacks: each must return. An exception or a longjmp out of one leaves the world busy for good, so catch
 * it inside the callback and return a failure.
 * Threads: one thread at a time per world. Worlds share nothing. */
#ifndef VANTAGE_VANTAGE_H
#define VANTAGE_VANTAGE_H

#include <vantage/class.h>
#include <vantage/collision.h>
#include <vantage/debug.h>
#include <vantage/director.h>
#include <vantage/foreign.h>
#include <vantage/input.h>
#include <vantage/method.h>
#include <vantage/object.h>
#include <vantage/owner.h>
#include <vantage/storage.h>
#include <vantage/twins.h>
#include <vantage/types.h>
#include <vantage/vector.h>
#include <vantage/view.h>
#include <vantage/world.h>

#endif
