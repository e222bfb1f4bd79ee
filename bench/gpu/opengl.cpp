// By hand: a sprite batch that writes a quad for each visible cell, uploads them and draws them every frame.

#include "gpu.hpp"

#include "support/egl_context.hpp"

#include <cstdio>

namespace tz::bench {
namespace {

class SpriteBatch {
public:
    explicit SpriteBatch(const Canvas& atlas) : program_(GL(CreateProgram)()) {
        add_shader(GL_VERTEX_SHADER, R"(#version 330 core
            layout(location = 0) in vec4 vertex;
            uniform float zoom;
            out vec2 uv;
            void main() { uv = vertex.zw; gl_Position = vec4(vertex.xy * zoom / vec2(960, -540) + vec2(-1, 1), 0, 1); })");
        add_shader(GL_FRAGMENT_SHADER, R"(#version 330 core
            uniform sampler2D atlas;
            in vec2 uv;
            out vec4 color;
            void main() { color = texture(atlas, uv); })");
        GL(LinkProgram)(program_);
        GL(UseProgram)(program_);

        GLuint name = 0;
        GL(GenTextures)(1, &name);
        GL(BindTexture)(GL_TEXTURE_2D, name);
        GL(TexImage2D)(GL_TEXTURE_2D, 0, GL_RGBA8, atlas.size().width, atlas.size().height, 0, GL_RGBA,
                       GL_UNSIGNED_BYTE, atlas.pixels().data());
        GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        GL(TexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        GL(GenVertexArrays)(1, &name);
        GL(BindVertexArray)(name);
        GL(GenBuffers)(1, &name);
        GL(BindBuffer)(GL_ARRAY_BUFFER, name);
        GL(EnableVertexAttribArray)(0);
        GL(VertexAttribPointer)(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);

        std::vector<GLushort> indices;
        for (std::size_t first = 0; first < 4 * most_quads; first += 4)
            for (const std::size_t corner : {0, 1, 2, 0, 2, 3})
                indices.push_back(static_cast<GLushort>(first + corner));
        GL(GenBuffers)(1, &name);
        GL(BindBuffer)(GL_ELEMENT_ARRAY_BUFFER, name);
        GL(BufferData)(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(indices).size_bytes()),
                       indices.data(), GL_STATIC_DRAW);
        GL(Enable)(GL_BLEND);
        GL(BlendFunc)(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }

    void draw(const RandomTileMap& tile_map, const Camera& camera) {
        GL(Uniform1f)(GL(GetUniformLocation)(program_, "zoom"), static_cast<float>(camera.zoom));
        tile_map.scan(0, camera.view().visible_area(), [&](std::uint32_t gid, float x, float y) {
            constexpr float s = tile_side;
            constexpr float t = 1.0F / atlas_side;
            const std::uint32_t row = (gid - 1) / atlas_side;
            const float u = t * static_cast<float>((gid - 1) % atlas_side);
            const float v = t * static_cast<float>(row);
            quads_.push_back(
                {x, y, u, v, x + s, y, u + t, v, x + s, y + s, u + t, v + t, x, y + s, u, v + t});
            if (quads_.size() == most_quads)
                flush();
        });
        flush();
    }

private:
    static constexpr std::size_t most_quads = 16384;

    void add_shader(GLenum stage, const char* source) const {
        const GLuint shader = GL(CreateShader)(stage);
        GL(ShaderSource)(shader, 1, &source, nullptr);
        GL(CompileShader)(shader);
        GL(AttachShader)(program_, shader);
    }

    void flush() {
        GL(BufferData)(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(quads_).size_bytes()),
                       quads_.data(), GL_STREAM_DRAW);
        GL(DrawElements)(GL_TRIANGLES, static_cast<GLsizei>(6 * quads_.size()), GL_UNSIGNED_SHORT, nullptr);
        quads_.clear();
    }

    GLuint program_;
    std::vector<std::array<float, 16>> quads_;
};

class GlBackend final : public Backend {
public:
    GlBackend(const ImageCache& images, const Canvas& atlas)
        : renderer_(*GlRenderer::create(
              [](const char* name) { return reinterpret_cast<void*>(eglGetProcAddress(name)); }, images)),
          batch_(atlas) {
        [[maybe_unused]] static const int once =
            std::printf("gpu.device\t%s\n", reinterpret_cast<const char*>(GL(GetString)(GL_RENDERER)));
    }

    void draw(const DrawList& list) override { renderer_.draw(list); }
    void draw_baseline(const RandomTileMap& tile_map, const Camera& camera) override {
        batch_.draw(tile_map, camera);
    }
    void finish() override {
        GL(Finish)();
        GL(Clear)(GL_COLOR_BUFFER_BIT);
    }

private:
    test::EglContext context_{test::GlFlavor::Desktop, full_hd};
    GlRenderer renderer_;
    SpriteBatch batch_;
};

} // namespace

std::unique_ptr<Backend> make_opengl_backend(const ImageCache& images, const Canvas& atlas) {
    return std::make_unique<GlBackend>(images, atlas);
}

} // namespace tz::bench
