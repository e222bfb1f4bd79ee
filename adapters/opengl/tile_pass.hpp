#pragma once

#include "appearance_texture.hpp"
#include "cell_window.hpp"
#include "draw_order.hpp"
#include "programs.hpp"

#include <list>

namespace tz::gl {

/// Draws a tile layer in one call, from cells and appearances that stay on the GPU.
class TilePass {
public:
    /// Triangles for each cell, or a search from each pixel.
    enum class Method { Scatter, Gather };

    struct Plan {
        CellDrawOrder order;
        Rect search; ///< The range of (index, pair) offsets of the cells whose tiles can cover a point.
        Method method = Method::Scatter;
        AppearanceTexture* table = nullptr;
    };

    explicit TilePass(const Api& api);

    std::string get_error_message() const;
    /// Evicts the textures that have been unused for `max_idle_frame_count` frames.
    void begin_frame(const TargetFormat& target);
    /// Requests the layer's images from `pool`. Returns nothing if the cells are too sparse for a texture, or
    /// minified; draw those as blits.
    std::optional<Plan> plan(const DrawCommand& command, FrameImages& images, ImagePool& pool);
    /// After the pool's `commit`.
    void draw(const DrawCommand& command, const Plan& plan, const ImagePool& pool, const IntRect& viewport,
              Sampling sampling);

private:
    template <class T>
    struct CacheEntry {
        T item;
        std::uint64_t last_used_frame = 0;

        template <class... Arguments>
        explicit CacheEntry(const Arguments&... arguments) : item(arguments...) {}
    };

    /// Returns the entry that belongs to `key`, constructing it from `key` if there is none.
    template <class T, class... Key>
    CacheEntry<T>& find_or_create(std::list<CacheEntry<T>>& cache, const Key&... key);

    const Api& api_;
    TargetFormat target_;
    int max_texture_side_;
    std::array<Program, 2> scatter_; ///< By `Variant`.
    std::array<Program, 2> gather_;
    Handle no_vertices_;
    std::list<CacheEntry<AppearanceTexture>> tables_;
    std::list<CacheEntry<CellWindow>> windows_;
    std::uint64_t frame_ = 0;
};

} // namespace tz::gl
