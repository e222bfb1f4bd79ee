#pragma once

#include "c/convert.hpp"

#include <terrazzo/base/paths.hpp>
#include <terrazzo/c/loading.h>
#include <terrazzo/format/load.hpp>
#include <terrazzo/image/image_cache.hpp>

struct tz_executor {
    tz::Executor value;
};

struct tz_image_cache {
    tz::ImageCache value;
    tz::c::DiagnosticList warnings;
};

namespace tz::c {

Check validate(const tz_limits& limits);
Check validate(const tz_load_options* options);
Limits from_c(const tz_limits& limits);
LoadOptions from_c(const tz_load_options* options);

inline ImageCache from_c(const tz_image_cache* images) {
    return images ? images->value : ImageCache();
}
} // namespace tz::c
