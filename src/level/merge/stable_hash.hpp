#pragma once

#include <terrazzo/model/geometry.hpp>

#include <bit>
#include <concepts>
#include <string_view>

namespace tz::level {

/// A 64-bit hash that is the same on every platform. Snapshots store its values, so it must never change.
class StableHash {
public:
    /// Never 0, which callers use for "no hash".
    std::uint64_t value() const { return state_ | 1; }

    template <class T>
        requires std::integral<T> || std::is_enum_v<T>
    void add(T number) {
        state_ = std::rotl((state_ ^ static_cast<std::uint64_t>(number)) * 0x9E3779B97F4A7C15, 31);
    }
    void add(std::string_view text) {
        add(text.size());
        for (const char c : text)
            add(static_cast<unsigned char>(c));
    }
    void add(Vec2 point) {
        // Adding 0 turns -0 into +0.
        add(std::bit_cast<std::uint64_t>(point.x + 0));
        add(std::bit_cast<std::uint64_t>(point.y + 0));
    }

private:
    std::uint64_t state_ = 0x243F6A8885A308D3;
};

template <class... Values>
std::uint64_t hash_values(const Values&... values) {
    StableHash hash;
    (hash.add(values), ...);
    return hash.value();
}

} // namespace tz::level
