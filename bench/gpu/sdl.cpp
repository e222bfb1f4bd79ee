// By hand: an SDL_RenderCopyF for each visible cell, which SDL gathers into batches.

#include "gpu.hpp"
#include "sdl_context.hpp"

#include <terrazzo/adapters/sdl.hpp>

namespace tz::bench {
namespace {

class SdlBackend final : public Backend {
public:
    SdlBackend(const ImageCache& images, const Canvas& atlas)
        : atlas_(sdl_.make_texture(atlas)), renderer_(sdl_.renderer(), images) {
        SDL_SetRenderTarget(sdl_.renderer(), sdl_.make_target(full_hd));
    }

    void draw(const DrawList& list) override { renderer_.draw(list); }
    void draw_baseline(const RandomTileMap& tile_map, const Camera& camera) override {
        sdl_.copy_cells(tile_map, atlas_, camera);
    }
    void finish() override { sdl_.finish_frame(); }

private:
    SdlContext sdl_;
    SDL_Texture* atlas_;
    SdlRenderer renderer_;
};

} // namespace

std::unique_ptr<Backend> make_sdl_backend(const ImageCache& images, const Canvas& atlas) {
    return std::make_unique<SdlBackend>(images, atlas);
}

} // namespace tz::bench
