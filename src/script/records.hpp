#pragma once

#include "model/interface/fields.hpp"

#include <terrazzo/script/script.hpp>

namespace tz::script {

/// The structs that are marshalled to JavaScript field by field: the model's, and those that this module
/// lists.
template <class T>
inline constexpr auto fields = model::fields<T>;

TZ_FIELDS(ScriptFormat, TZ_FIELD(name), TZ_FIELD(extension), TZ_FIELD(kind), TZ_FIELD(can_read),
          TZ_FIELD(can_write));

} // namespace tz::script
