#pragma once

#include "support/adapter_suite.hpp"

#include <terrazzo/adapters/opengl.hpp>

#include <SDL.h>
#include <SDL_opengl.h>

namespace tz::test {

/// `GlRenderer` in a window of SDL2, for Windows, which lacks the EGL of tests/opengl.
class GlWindowTarget final : public Target {
public:
    explicit GlWindowTarget(const ImageCache& images) {
        SDL_Init(SDL_INIT_VIDEO);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 8);
        window_ = SDL_CreateWindow("", 0, 0, target_size.width, target_size.height, SDL_WINDOW_OPENGL);
        context_ = SDL_GL_CreateContext(window_);
        if (!context_)
            throw std::runtime_error(SDL_GetError());
        Result<GlRenderer> created = GlRenderer::create(SDL_GL_GetProcAddress, images);
        if (!created)
            throw std::runtime_error(created.error().text());
        renderer_.emplace(std::move(*created));
    }

    ~GlWindowTarget() override {
        renderer_.reset();
        SDL_GL_DeleteContext(context_);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    Image draw(const DrawList& list, Sampling sampling, const CustomDrawer& custom) override {
        glClear(GL_COLOR_BUFFER_BIT);
        renderer_->sampling = sampling;
        renderer_->draw_custom = custom;
        renderer_->draw(list);
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        Canvas canvas(target_size);
        for (int y = 0; y < target_size.height; ++y)
            glReadPixels(0, target_size.height - 1 - y, target_size.width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                         &canvas[{0, y}]);
        return to_image(std::move(canvas));
    }

private:
    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
    std::optional<GlRenderer> renderer_;
};

} // namespace tz::test
