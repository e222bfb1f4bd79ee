#pragma once

#include "random_tile_map.hpp"

#include <SDL.h>

#include <stdexcept>

namespace tz::bench {

/// SDL's OpenGL renderer, with batching, in a window that is never shown.
class SdlContext {
public:
    SdlContext() {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        if (SDL_CreateWindowAndRenderer(16, 16, SDL_WINDOW_HIDDEN, &window_, &renderer_) != 0)
            throw std::runtime_error(SDL_GetError());
    }
    SdlContext(const SdlContext&) = delete;
    SdlContext& operator=(const SdlContext&) = delete;
    ~SdlContext() {
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    SDL_Renderer* renderer() const { return renderer_; }

    /// The renderer owns the texture, here and below.
    SDL_Texture* make_target(Size size) const {
        return SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, size.width,
                                 size.height);
    }
    SDL_Texture* make_texture(const Canvas& pixels) const {
        const auto [width, height] = pixels.size();
        SDL_Texture* texture =
            SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
        SDL_UpdateTexture(texture, nullptr, to_image(pixels).pixels().data(), 4 * width);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
        return texture;
    }

    /// Waits for the device, returns the top-left `size` pixels of the target, and clears it.
    Canvas finish_frame(Size size = {1, 1}) const {
        const SDL_Rect area{0, 0, size.width, size.height};
        Canvas pixels(size);
        SDL_RenderReadPixels(renderer_, &area, SDL_PIXELFORMAT_RGBA32, pixels.pixels().data(),
                             4 * size.width);
        SDL_RenderClear(renderer_);
        return pixels;
    }

    /// The baseline for the first layer of `tile_map`: an `SDL_RenderCopyF` for each visible cell.
    void copy_cells(const RandomTileMap& tile_map, SDL_Texture* atlas, const Camera& camera) const {
        const auto zoom = static_cast<float>(camera.zoom);
        tile_map.scan(0, camera.view().visible_area(), [&](std::uint32_t gid, float x, float y) {
            const SDL_Rect from = get_source(gid - 1);
            const SDL_FRect to{x * zoom, y * zoom, tile_side * zoom, tile_side * zoom};
            SDL_RenderCopyF(renderer_, atlas, &from, &to);
        });
    }

    static SDL_Rect get_source(TileId id) {
        return {static_cast<int>(id % atlas_side) * tile_side, static_cast<int>(id / atlas_side) * tile_side,
                tile_side, tile_side};
    }

private:
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
};

} // namespace tz::bench
