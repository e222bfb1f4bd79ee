#pragma once

#include "c/status.hpp"

#include <terrazzo/model/color.hpp>
#include <terrazzo/model/geometry.hpp>
#include <terrazzo/model/tile_layer.hpp>

#include <bit>
#include <chrono>
#include <cmath>
#include <deque>
#include <span>
#include <string>
#include <vector>

struct tz_buffer {
    std::string bytes;
};

namespace tz::c {

/// Declares the conversions between two types with the same layout.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define TZ_DEFINE_SAME_LAYOUT(CType, CppType)                                                                \
    inline CType to_c(const CppType& value) {                                                                \
        return std::bit_cast<CType>(value);                                                                  \
    }                                                                                                        \
    inline CppType from_c(const CType& value) {                                                              \
        return std::bit_cast<CppType>(value);                                                                \
    }                                                                                                        \
    inline const CType* to_c_array(const CppType* values) {                                                  \
        return reinterpret_cast<const CType*>(values);                                                       \
    }                                                                                                        \
    inline std::span<const CppType> from_c(const CType* values, std::size_t count) {                         \
        return {reinterpret_cast<const CppType*>(values), count};                                            \
    }
// NOLINTEND(bugprone-macro-parentheses)

TZ_DEFINE_SAME_LAYOUT(tz_vec2, Vec2)
TZ_DEFINE_SAME_LAYOUT(tz_point, Point)
TZ_DEFINE_SAME_LAYOUT(tz_size, Size)
TZ_DEFINE_SAME_LAYOUT(tz_rect, Rect)
TZ_DEFINE_SAME_LAYOUT(tz_int_rect, IntRect)
TZ_DEFINE_SAME_LAYOUT(tz_transform, Transform)
TZ_DEFINE_SAME_LAYOUT(tz_color, Color)

using Seconds = std::chrono::duration<double>;

template <class T>
std::vector<T> to_vector(std::span<const T> values) {
    return {values.begin(), values.end()};
}

/// A null string is empty.
inline std::string_view to_string_view(const char* text) {
    return text ? text : "";
}

inline std::string_view to_bytes(const void* data, std::size_t size) {
    return {static_cast<const char*>(data), size};
}

/// `text` must be empty or a view of an entire `std::string`, so that it is null-terminated.
inline const char* to_c_string(std::string_view text) {
    return text.empty() ? "" : text.data();
}

template <class Options>
Options get_or_default(const Options* options, Options (*get_default)()) {
    return options ? *options : get_default();
}

inline bool is_array(const void* elements, std::size_t count) {
    return elements || count == 0;
}

inline bool is_in_range(std::int64_t value, std::int64_t min, std::int64_t max) {
    return min <= value && value <= max;
}

inline bool is_enumerator(std::int32_t value, std::int32_t max_value) {
    return is_in_range(value, 0, max_value);
}

inline bool is_fraction(double value) {
    return value >= 0 && value <= 1;
}

inline bool is_finite(tz_vec2 point) {
    return tz::is_finite(from_c(point));
}

inline bool is_finite(const tz_rect& rect) {
    return tz::is_finite(from_c(rect));
}

/// True if the size is not negative, and no edge is further than `limit` from the origin.
inline bool is_valid_area(const tz_int_rect& area, std::int64_t limit = max_coordinate) {
    return area.x >= -limit && area.y >= -limit && is_in_range(area.width, 0, limit - area.x) &&
           is_in_range(area.height, 0, limit - area.y);
}

inline bool is_cell_area(const tz_int_rect& area) {
    return is_valid_area(area, TileLayer::max_cell);
}

inline bool is_cell(tz_point cell) {
    return is_cell_area({cell.x, cell.y, 1, 1});
}

inline bool has_cell_count(const tz_int_rect& area, std::size_t count) {
    return std::cmp_equal(std::int64_t{area.width} * area.height, count);
}

/// Returns `storage` through two output parameters.
template <class T>
void export_array(const std::vector<T>& storage, const T** elements, std::size_t* count) {
    *elements = storage.data();
    *count = storage.size();
}

/// Replaces the contents of `storage` with `convert(element)` for each element of `range`.
template <class T, class Range, class Convert>
const std::vector<T>& convert_all(const Range& range, std::vector<T>& storage, Convert&& convert) {
    storage.clear();
    for (const auto& element : range)
        storage.push_back(convert(element));
    return storage;
}

inline Result<tz_buffer*> to_buffer(Result<std::string> bytes) {
    return std::move(bytes).transform([](std::string value) { return new tz_buffer{std::move(value)}; });
}

/// Owns diagnostics in their C form.
class DiagnosticList {
public:
    void assign(const std::vector<Diagnostic>& diagnostics) {
        strings_.clear();
        convert_all(diagnostics, items_, [&](const Diagnostic& item) {
            return tz_diagnostic{to_c(item.code),
                                 item.line,
                                 store(item.message),
                                 store(item.file),
                                 store(item.location),
                                 store(item.text()),
                                 item.severity == Severity::Warning};
        });
    }

    const std::vector<tz_diagnostic>& get_items() const { return items_; }

private:
    const char* store(std::string text) { return strings_.emplace_back(std::move(text)).c_str(); }

    std::deque<std::string> strings_;
    std::vector<tz_diagnostic> items_;
};

} // namespace tz::c
