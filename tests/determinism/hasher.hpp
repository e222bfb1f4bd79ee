#pragma once

#include <terrazzo/model/geometry.hpp>

#include <bit>
#include <cstdint>
#include <ranges>
#include <type_traits>

namespace tz::test {

/// FNV-1a over values, each widened to 64 bits so that the sizes of the platform's types do not matter.
class Hasher {
public:
    std::uint64_t get_value() const { return value_; }

    template <class... Values>
    void add(const Values&... values) {
        (add_value(values), ...);
    }

private:
    template <class Value>
    void add_value(const Value& value) {
        if constexpr (std::ranges::range<Value>) {
            add(std::ranges::size(value));
            for (const auto& element : value)
                add(element);
        } else if constexpr (requires { value.x; }) {
            add(value.x, value.y);
        } else if constexpr (std::is_same_v<Value, double>) {
            add(std::bit_cast<std::uint64_t>(value));
        } else if constexpr (std::is_same_v<Value, char>) {
            add(static_cast<unsigned char>(value));
        } else {
            value_ = (value_ ^ static_cast<std::uint64_t>(value)) * 0x100000001B3;
            // The multiplication alone never carries a high bit into the low ones.
            value_ ^= value_ >> 32;
        }
    }

    std::uint64_t value_ = 0xCBF29CE484222325;
};

/// The standard's distributions differ between libraries.
class Random {
public:
    /// From 0 to `count` - 1.
    int generate_index(int count) {
        state_ = state_ * 6364136223846793005 + 1442695040888963407;
        return static_cast<int>((state_ >> 33) % static_cast<std::uint64_t>(count));
    }
    double generate_double(double low, double high) {
        return low + (high - low) * generate_index(1'000'003) / 1'000'003;
    }
    Vec2 generate_position(const Rect& area) {
        return {generate_double(area.x, area.right()), generate_double(area.y, area.bottom())};
    }
    Point generate_cell(Size size) { return {generate_index(size.width), generate_index(size.height)}; }

private:
    std::uint64_t state_ = 1;
};

} // namespace tz::test
