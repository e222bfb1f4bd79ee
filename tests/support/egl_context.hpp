#pragma once

#include <terrazzo/adapters/opengl.hpp>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <cstring>
#include <stdexcept>

/// Calls an OpenGL function of the current context.
#define GL(name) reinterpret_cast<decltype(&gl##name)>(eglGetProcAddress("gl" #name))

namespace tz::test {

enum class GlFlavor { Desktop, Embedded };

/// An OpenGL 3.3 or ES 3.0 context on the first EGL device that gives one, drawing to a framebuffer of its
/// own.
class EglContext {
public:
    EglContext(GlFlavor flavor, Size size) : size_(size) {
        std::array<EGLDeviceEXT, 8> devices{};
        EGLint count = 0;
        if (const auto query =
                reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT")))
            query(devices.size(), devices.data(), &count);
        for (EGLint i = 0; i < count && !context_; ++i)
            open(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr), flavor);
        if (!context_)
            open(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr), flavor);
        if (!context_)
            throw std::runtime_error("EGL gives no OpenGL context");

        create_framebuffer(GL_RGBA8, 0);
        GL(Viewport)(0, 0, size.width, size.height);
    }
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    ~EglContext() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    /// Also binds it.
    GLuint create_framebuffer(GLenum format, int sample_count) const {
        GLuint framebuffer = 0;
        GLuint color = 0;
        GL(GenRenderbuffers)(1, &color);
        GL(BindRenderbuffer)(GL_RENDERBUFFER, color);
        GL(RenderbufferStorageMultisample)(GL_RENDERBUFFER, sample_count, format, size_.width, size_.height);
        GL(GenFramebuffers)(1, &framebuffer);
        GL(BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
        GL(FramebufferRenderbuffer)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
        return framebuffer;
    }

    /// Copies the bound framebuffer to another, and binds that.
    void resolve_into(GLuint framebuffer) const {
        const auto [width, height] = size_;
        GL(BindFramebuffer)(GL_DRAW_FRAMEBUFFER, framebuffer);
        GL(BlitFramebuffer)(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        GL(BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    }

    Image pixels() const {
        Canvas canvas(size_);
        for (int y = 0; y < size_.height; ++y)
            GL(ReadPixels)(0, size_.height - 1 - y, size_.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                           (&canvas[{0, y}]));
        return to_image(std::move(canvas));
    }

private:
    void open(EGLDisplay display, GlFlavor flavor) {
        const bool desktop = flavor == GlFlavor::Desktop;
        const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                            desktop ? 3 : 0, EGL_NONE};
        display_ = display;
        if (eglInitialize(display, nullptr, nullptr) &&
            eglBindAPI(desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API))
            context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
        if (context_)
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
    }

    Size size_;
    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
};

/// The calls and bytes sent to OpenGL through `counting_loader`.
struct GlTraffic {
    std::int64_t draw_calls = 0;
    std::int64_t uploaded_bytes = 0;
    std::int64_t allocated_2d_bytes = 0; ///< Cells and tables. Images are in an array texture.
};

inline GlTraffic gl_traffic;

/// A loader for `GlRenderer` that counts what passes.
inline void* counting_loader(const char* name) {
    static constexpr auto bytes = [](GLenum format, std::int64_t width, std::int64_t height) {
        return width * height * (format == GL_RGBA_INTEGER ? 16 : 4);
    };
    const auto is = [&](const char* expected) { return std::strcmp(name, expected) == 0; };
    if (is("glDrawArrays"))
        return reinterpret_cast<void*>(+[](GLenum mode, GLint first, GLsizei count) {
            ++gl_traffic.draw_calls;
            GL(DrawArrays)(mode, first, count);
        });
    if (is("glDrawArraysInstanced"))
        return reinterpret_cast<void*>(+[](GLenum mode, GLint first, GLsizei count, GLsizei instances) {
            ++gl_traffic.draw_calls;
            GL(DrawArraysInstanced)(mode, first, count, instances);
        });
    if (is("glBufferData"))
        return reinterpret_cast<void*>(+[](GLenum target, GLsizeiptr size, const void* data, GLenum use) {
            gl_traffic.uploaded_bytes += size;
            GL(BufferData)(target, size, data, use);
        });
    if (is("glBufferSubData"))
        return reinterpret_cast<void*>(
            +[](GLenum target, GLintptr offset, GLsizeiptr size, const void* data) {
                gl_traffic.uploaded_bytes += size;
                GL(BufferSubData)(target, offset, size, data);
            });
    if (is("glTexImage2D"))
        return reinterpret_cast<void*>(+[](GLenum target, GLint level, GLint kind, GLsizei w, GLsizei h,
                                           GLint border, GLenum format, GLenum type, const void* data) {
            gl_traffic.allocated_2d_bytes += bytes(format, w, h);
            gl_traffic.uploaded_bytes += data ? bytes(format, w, h) : 0;
            GL(TexImage2D)(target, level, kind, w, h, border, format, type, data);
        });
    if (is("glTexSubImage2D"))
        return reinterpret_cast<void*>(+[](GLenum target, GLint level, GLint x, GLint y, GLsizei w, GLsizei h,
                                           GLenum format, GLenum type, const void* data) {
            gl_traffic.uploaded_bytes += bytes(format, w, h);
            GL(TexSubImage2D)(target, level, x, y, w, h, format, type, data);
        });
    if (is("glTexSubImage3D"))
        return reinterpret_cast<void*>(+[](GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei w,
                                           GLsizei h, GLsizei d, GLenum format, GLenum type,
                                           const void* data) {
            gl_traffic.uploaded_bytes += bytes(format, w, h) * d;
            GL(TexSubImage3D)(target, level, x, y, z, w, h, d, format, type, data);
        });
    return reinterpret_cast<void*>(eglGetProcAddress(name));
}

} // namespace tz::test
