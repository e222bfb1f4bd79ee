#include "programs.hpp"

#include "shaders.hpp"
#include "texture_layout.hpp"

#include <format>

namespace tz::gl {
namespace {

/// Returns the GLSL declarations of the constants that the shaders share with the C++ code.
std::string generate_constants(Variant variant) {
    std::string source = std::format("const bool is_plain = {};\nconst float unit_scale_tolerance = {:e};\n",
                                     variant == Variant::Plain, unit_scale_tolerance);
    const auto declare = [&](std::string_view name, auto value) {
        source += std::format("const int {} = {};\n", name, static_cast<int>(value));
    };
    declare("page_side_bits", page_side_bits);
    declare("pages_per_row_bits", pages_per_row_bits);
    declare("appearance_width_bits", appearance_width_bits);
    declare("cell_index_bits", Cell::index_bits);
    declare("record_header_texels", record_header_texels);
    declare("transform_texels", transform_texels);
    declare("record_texels", record_texels);
    declare("mode_normal", BlendMode::Normal);
    declare("mode_add", BlendMode::Add);
    declare("mode_multiply", BlendMode::Multiply);
    declare("mode_screen", BlendMode::Screen);
    declare("mode_overlay", BlendMode::Overlay);
    declare("mode_darken", BlendMode::Darken);
    declare("mode_lighten", BlendMode::Lighten);
    declare("mode_color_dodge", BlendMode::ColorDodge);
    declare("mode_color_burn", BlendMode::ColorBurn);
    declare("mode_hard_light", BlendMode::HardLight);
    declare("mode_soft_light", BlendMode::SoftLight);
    declare("mode_difference", BlendMode::Difference);
    declare("mode_exclusion", BlendMode::Exclusion);
    return source;
}

} // namespace

Program::Program(const Api& api, Variant variant, Parts vertex, Parts fragment)
    : api_(api), name_(api.glCreateProgram()) {
    const std::string constants = generate_constants(variant);
    std::string log;
    const auto add_to_log = [&](auto read_log, Name name) {
        std::array<char, 1024> text{};
        read_log(name, text.size(), nullptr, text.data());
        log += text.data();
    };
    for (const auto& [stage, parts] : {std::pair{VertexShader, vertex}, {FragmentShader, fragment}}) {
        std::vector<const char*> sources{api.is_embedded ? "#version 300 es\n" : "#version 330 core\n",
                                         shaders::common, constants.c_str(), shaders::blend_modes};
        sources.insert(sources.end(), parts);
        const Name shader = api.glCreateShader(stage);
        api.glShaderSource(shader, static_cast<int>(sources.size()), sources.data(), nullptr);
        api.glCompileShader(shader);
        add_to_log(api.glGetShaderInfoLog, shader);
        api.glAttachShader(name_, shader);
        api.glDeleteShader(shader);
    }
    api.glLinkProgram(name_);
    add_to_log(api.glGetProgramInfoLog, name_);
    int linked = 0;
    api.glGetProgramiv(name_, LinkStatus, &linked);
    if (linked == 0)
        error_message_ =
            "the OpenGL context rejected Terrazzo's shaders, which require version 3.3 or ES 3.0: " + log;
}

Program::~Program() {
    if (!api_.lost)
        api_.glDeleteProgram(name_);
}

void Program::use(const IntRect& viewport, const TargetFormat& target, BlendMode mode) const {
    api_.glUseProgram(name_);
    for (const auto& [sampler, unit] : {std::pair{"images", Unit::Images},
                                        {"backdrop", Unit::Backdrop},
                                        {"cells", Unit::Cells},
                                        {"appearances", Unit::Appearances}})
        api_.glUniform1i(location(sampler), static_cast<int>(unit));
    api_.glUniform1i(location("blend_mode"), static_cast<int>(mode));
    api_.glUniform4i(location("target_flags"), target.needs_backdrop(mode) ? 1 : 0,
                     target.backdrop.internal_format == Srgb8Alpha8 ? 1 : 0, target.forces_srgb ? 1 : 0, 0);
    set("viewport", to_vec2(viewport.position()), to_vec2(viewport.size()));
}

void Program::set(const char* name, Vec2 first, Vec2 second) const {
    api_.glUniform4f(location(name), static_cast<float>(first.x), static_cast<float>(first.y),
                     static_cast<float>(second.x), static_cast<float>(second.y));
}

void Program::set(const char* name, Point first, Point second) const {
    api_.glUniform4i(location(name), first.x, first.y, second.x, second.y);
}

} // namespace tz::gl
