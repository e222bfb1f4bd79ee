#pragma once

/// The part of OpenGL that the adapter uses, declared here so that it needs no OpenGL header or library.

#include <terrazzo/adapters/opengl.hpp>

#include <cstddef>

namespace tz::gl {

using Enum = unsigned;
using Name = unsigned;

enum : Enum {
    Triangles = 0x0004,
    TriangleFan = 0x0006,
    Zero = 0,
    One = 1,
    OneMinusSrcAlpha = 0x0303,
    FuncAdd = 0x8006,
    CullFace = 0x0B44,
    DepthTest = 0x0B71,
    StencilTest = 0x0B90,
    Blend = 0x0BE2,
    ScissorTest = 0x0C11,
    FramebufferSrgb = 0x8DB9,
    Extensions = 0x1F03,
    Viewport = 0x0BA2,
    ScissorBox = 0x0C10,
    ColorWritemask = 0x0C23,
    Version = 0x1F02,
    BlendDstRgb = 0x80C8,
    BlendSrcRgb = 0x80C9,
    BlendDstAlpha = 0x80CA,
    BlendSrcAlpha = 0x80CB,
    BlendEquationRgb = 0x8009,
    BlendEquationAlpha = 0x883D,
    UnpackRowLength = 0x0CF2,
    UnpackSkipRows = 0x0CF3,
    UnpackSkipPixels = 0x0CF4,
    UnpackAlignment = 0x0CF5,
    UnpackSkipImages = 0x806D,
    MaxTextureSize = 0x0D33,
    MaxArrayTextureLayers = 0x88FF,
    Texture2D = 0x0DE1,
    Texture2DArray = 0x8C1A,
    TextureBinding2D = 0x8069,
    TextureBinding2DArray = 0x8C1D,
    Texture0 = 0x84C0,
    ActiveTexture = 0x84E0,
    SamplerBinding = 0x8919,
    TextureMagFilter = 0x2800,
    TextureMinFilter = 0x2801,
    Nearest = 0x2600,
    UnsignedByte = 0x1401,
    UnsignedInt = 0x1405,
    Rgba = 0x1908,
    Rgba8 = 0x8058,
    RedInteger = 0x8D94,
    RgbaInteger = 0x8D99,
    R32ui = 0x8236,
    Rgba32ui = 0x8D70,
    ArrayBuffer = 0x8892,
    ArrayBufferBinding = 0x8894,
    PixelUnpackBuffer = 0x88EC,
    PixelUnpackBufferBinding = 0x88EF,
    StreamDraw = 0x88E0,
    VertexArrayBinding = 0x85B5,
    FragmentShader = 0x8B30,
    VertexShader = 0x8B31,
    LinkStatus = 0x8B82,
    CurrentProgram = 0x8B8D,
    ReadFramebuffer = 0x8CA8,
    DrawFramebuffer = 0x8CA9,
    ReadFramebufferBinding = 0x8CAA,
    DrawFramebufferBinding = 0x8CA6,
    ColorAttachment0 = 0x8CE0,
    ColorBufferBit = 0x4000,
    FrontLeft = 0x0400,
    BackLeft = 0x0402,
    Front = 0x0404,
    DrawBuffer0 = 0x8825,
    AttachmentColorEncoding = 0x8210,
    AttachmentRedSize = 0x8212,
    AttachmentAlphaSize = 0x8215,
    Float = 0x1406,
    UnsignedShort4444 = 0x8033,
    UnsignedShort5551 = 0x8034,
    UnsignedShort565 = 0x8363,
    UnsignedInt2101010Rev = 0x8368,
    Rgb = 0x1907,
    Rgb8 = 0x8051,
    Rgba4 = 0x8056,
    Rgb5A1 = 0x8057,
    Rgb10A2 = 0x8059,
    Rgba32f = 0x8814,
    Rgba16f = 0x881A,
    R11fG11fB10f = 0x8C3A,
    Srgb = 0x8C40,
    Srgb8Alpha8 = 0x8C43,
    Rgb565 = 0x8D62,
};

#ifdef _WIN32
#define TERRAZZO_GL_CALL __stdcall
#else
#define TERRAZZO_GL_CALL
#endif

// clang-format off
#define TERRAZZO_GL_FUNCTIONS(F) \
    F(ActiveTexture, void, Enum) \
    F(AttachShader, void, Name, Name) \
    F(BindBuffer, void, Enum, Name) \
    F(BindFramebuffer, void, Enum, Name) \
    F(BindSampler, void, unsigned, Name) \
    F(BindTexture, void, Enum, Name) \
    F(BindVertexArray, void, Name) \
    F(BlendEquationSeparate, void, Enum, Enum) \
    F(BlendFuncSeparate, void, Enum, Enum, Enum, Enum) \
    F(BlitFramebuffer, void, int, int, int, int, int, int, int, int, Enum, Enum) \
    F(BufferData, void, Enum, std::ptrdiff_t, const void*, Enum) \
    F(BufferSubData, void, Enum, std::ptrdiff_t, std::ptrdiff_t, const void*) \
    F(ColorMask, void, unsigned char, unsigned char, unsigned char, unsigned char) \
    F(CompileShader, void, Name) \
    F(CreateProgram, Name) \
    F(CreateShader, Name, Enum) \
    F(DeleteBuffers, void, int, const Name*) \
    F(DeleteFramebuffers, void, int, const Name*) \
    F(DeleteProgram, void, Name) \
    F(DeleteShader, void, Name) \
    F(DeleteTextures, void, int, const Name*) \
    F(DeleteVertexArrays, void, int, const Name*) \
    F(Disable, void, Enum) \
    F(DrawArrays, void, Enum, int, int) \
    F(DrawArraysInstanced, void, Enum, int, int, int) \
    F(Enable, void, Enum) \
    F(EnableVertexAttribArray, void, unsigned) \
    F(FramebufferTexture2D, void, Enum, Enum, Enum, Name, int) \
    F(GenBuffers, void, int, Name*) \
    F(GenFramebuffers, void, int, Name*) \
    F(GenTextures, void, int, Name*) \
    F(GenVertexArrays, void, int, Name*) \
    F(GetFramebufferAttachmentParameteriv, void, Enum, Enum, Enum, int*) \
    F(GetIntegerv, void, Enum, int*) \
    F(GetProgramInfoLog, void, Name, int, int*, char*) \
    F(GetProgramiv, void, Name, Enum, int*) \
    F(GetShaderInfoLog, void, Name, int, int*, char*) \
    F(GetString, const char*, Enum) \
    F(GetUniformLocation, int, Name, const char*) \
    F(IsEnabled, unsigned char, Enum) \
    F(LinkProgram, void, Name) \
    F(PixelStorei, void, Enum, int) \
    F(Scissor, void, int, int, int, int) \
    F(ShaderSource, void, Name, int, const char* const*, const int*) \
    F(TexImage2D, void, Enum, int, int, int, int, int, Enum, Enum, const void*) \
    F(TexImage3D, void, Enum, int, int, int, int, int, int, Enum, Enum, const void*) \
    F(TexParameteri, void, Enum, Enum, int) \
    F(TexSubImage2D, void, Enum, int, int, int, int, int, Enum, Enum, const void*) \
    F(TexSubImage3D, void, Enum, int, int, int, int, int, int, int, Enum, Enum, const void*) \
    F(Uniform1i, void, int, int) \
    F(Uniform4f, void, int, float, float, float, float) \
    F(Uniform4i, void, int, int, int, int, int) \
    F(UseProgram, void, Name) \
    F(VertexAttribDivisor, void, unsigned, unsigned) \
    F(VertexAttribIPointer, void, unsigned, int, Enum, int, const void*)
// clang-format on

/// The texture unit of each kind of texture.
enum class Unit { Images, Backdrop, Cells, Appearances, Count };

/// The arguments of `glTexImage2D` that describe texels.
struct TexelFormat {
    Enum internal_format = Rgba8;
    Enum format = Rgba;
    Enum type = UnsignedByte;

    friend bool operator==(const TexelFormat&, const TexelFormat&) = default;
};

struct Api {
#define TERRAZZO_GL_DECLARE(name, Return, ...) Return(TERRAZZO_GL_CALL* gl##name)(__VA_ARGS__) = nullptr;
    TERRAZZO_GL_FUNCTIONS(TERRAZZO_GL_DECLARE)
#undef TERRAZZO_GL_DECLARE

    /// Set once the context is lost: its names may now identify the game's own objects.
    bool lost = false;
    bool is_embedded = false; ///< OpenGL ES.
    bool can_disable_srgb = false;

    Result<> load(const GlLoader& loader);
    int get(Enum name) const;
    void set_enabled(Enum feature, bool enabled) const { (enabled ? glEnable : glDisable)(feature); }
    void select(Unit unit) const { glActiveTexture(Texture0 + static_cast<Enum>(unit)); }
};

/// Owns a buffer, framebuffer, texture or vertex array.
class Handle {
public:
    Handle(const Api& api, decltype(Api::glGenTextures) make, decltype(Api::glDeleteTextures) destroy)
        : api_(api), destroy_(destroy) {
        make(1, &name_);
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() {
        if (!api_.lost)
            destroy_(1, &name_);
    }

    Name name() const { return name_; }

private:
    const Api& api_;
    decltype(Api::glDeleteTextures) destroy_;
    Name name_ = 0;
};

/// A texture that shaders read texel by texel.
class Texture {
public:
    Texture(const Api& api, Unit unit)
        : api_(api), unit_(unit), handle_(api, api.glGenTextures, api.glDeleteTextures) {}

    Name name() const { return handle_.name(); }
    /// Also selects its unit, ready for an upload.
    void bind() const;
    /// Binds it and gives it new storage, with `texels` if they are not null. Only the images have layers.
    void allocate(Size size, int layers, const void* texels, const TexelFormat& backdrop_format = {}) const;

private:
    const Api& api_;
    Unit unit_;
    Handle handle_;
};

} // namespace tz::gl
