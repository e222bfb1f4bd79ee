#pragma once

#include "target_format.hpp"

#include <initializer_list>

namespace tz::gl {

/// Most drawing is in the normal mode with nearest sampling, and gets a much shorter shader.
enum class Variant { Plain, Full };

inline Variant select_variant(const TargetFormat& target, BlendMode mode, Sampling sampling) {
    return !target.needs_backdrop(mode) && sampling == Sampling::Nearest ? Variant::Plain : Variant::Full;
}

class Program {
public:
    using Parts = std::initializer_list<const char*>;

    /// Each stage is made of the common GLSL and the given parts.
    Program(const Api& api, Variant variant, Parts vertex, Parts fragment);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    /// The compiler's log if linking failed, otherwise empty.
    const std::string& get_error_message() const { return error_message_; }

    /// Makes it current, with the uniforms that all programs have.
    void use(const IntRect& viewport, const TargetFormat& target, BlendMode mode) const;
    void set(const char* name, Vec2 first, Vec2 second) const;
    void set(const char* name, Point first, Point second) const;
    void set(const char* name, const Transform& axes) const { set(name, axes.x_axis, axes.y_axis); }
    void set(const char* name, Color color) const {
        set(name, Vec2{color.r / 255.0, color.g / 255.0}, {color.b / 255.0, color.a / 255.0});
    }

private:
    int location(const char* name) const { return api_.glGetUniformLocation(name_, name); }

    const Api& api_;
    Name name_;
    std::string error_message_;
};

} // namespace tz::gl
