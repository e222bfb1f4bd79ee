#include "base/text.hpp"

#ifdef TERRAZZO_USES_FAST_FLOAT
#include <fast_float/fast_float.h>

#include <cmath>
#endif

namespace tz::inline base {

std::from_chars_result parse_double(std::string_view text, double& value) {
#ifdef TERRAZZO_USES_FAST_FLOAT
    double parsed = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), parsed);
    if (error != std::errc())
        return {end, error};
    // Before version 4, fast_float does not report an overflow to infinity or an underflow to zero.
    if (parsed == 0 || std::isinf(parsed)) {
        const std::string_view number(text.data(), end);
        if (number.find_first_of("123456789") < number.find_first_of("eE"))
            return {end, std::errc::result_out_of_range};
    }
    value = parsed;
    return {end, std::errc()};
#else
    return std::from_chars(text.data(), text.data() + text.size(), value);
#endif
}

} // namespace tz::inline base
