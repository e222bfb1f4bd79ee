#include "api.hpp"

#include <format>

namespace tz::gl {
namespace {

Enum get_texture_target(Unit unit) {
    return unit == Unit::Images ? Texture2DArray : Texture2D;
}

} // namespace

Result<> Api::load(const GlLoader& loader) {
    const char* missing = nullptr;
    const auto find = [&]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(loader(name));
        missing = function ? missing : name;
    };
#define TERRAZZO_GL_FIND(name, ...) find(gl##name, "gl" #name);
    TERRAZZO_GL_FUNCTIONS(TERRAZZO_GL_FIND)
#undef TERRAZZO_GL_FIND
    if (missing)
        return make_error(
            ErrorCode::Unsupported,
            std::format("{} is missing: Terrazzo requires OpenGL 3.3 or OpenGL ES 3.0", missing));
    if (!glGetString(Version))
        return make_error(ErrorCode::DeviceError, "no OpenGL context is current");
    is_embedded = std::string_view(glGetString(Version)).starts_with("OpenGL ES");
    can_disable_srgb =
        !is_embedded || std::string_view(glGetString(Extensions)).contains("GL_EXT_sRGB_write_control");
    return Success{};
}

int Api::get(Enum name) const {
    int value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void Texture::bind() const {
    api_.select(unit_);
    api_.glBindTexture(get_texture_target(unit_), name());
}

void Texture::allocate(Size size, int layers, const void* texels, const TexelFormat& backdrop_format) const {
    bind();
    for (const Enum filter : {TextureMinFilter, TextureMagFilter})
        api_.glTexParameteri(get_texture_target(unit_), filter, Nearest);
    api_.glPixelStorei(UnpackRowLength, 0);
    const auto [width, height] = size;
    switch (unit_) {
    case Unit::Images:
        return api_.glTexImage3D(Texture2DArray, 0, Rgba8, width, height, layers, 0, Rgba, UnsignedByte,
                                 texels);
    case Unit::Backdrop:
        return api_.glTexImage2D(Texture2D, 0, static_cast<int>(backdrop_format.internal_format), width,
                                 height, 0, backdrop_format.format, backdrop_format.type, texels);
    case Unit::Cells:
        return api_.glTexImage2D(Texture2D, 0, R32ui, width, height, 0, RedInteger, UnsignedInt, texels);
    default:
        return api_.glTexImage2D(Texture2D, 0, Rgba32ui, width, height, 0, RgbaInteger, UnsignedInt, texels);
    }
}

} // namespace tz::gl
