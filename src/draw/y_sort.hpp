#pragma once

#include "draw/batch.hpp"

#include <terrazzo/draw/scene.hpp>

namespace tz::draw {

/// Merges sorted layers with the game's sprites. For equal sort keys, lower layers come first and sprites
/// last.
class YSorter {
public:
    /// Sorts `sprites`, which must stay alive during the frame.
    void begin_frame(std::span<const Sprite> sprites);
    /// `batch` must stay alive during the frame.
    void add(const LayerDrawState& state, const Batch& batch);
    /// Appends the sprites whose `above_layer` is `layer_name`; if that is empty, merged with the layers.
    void append(DrawList& list, const View& view, std::string_view layer_name);

private:
    struct Stream {
        LayerDrawState state;
        const Batch* batch = nullptr;
        std::size_t next = 0;
        std::size_t last_run_length = 1;
    };
    /// The sort key of a stream's next instance or of a sprite, and the index of that stream or sprite.
    using Head = std::pair<double, std::size_t>;

    void sort_sprites();
    void add_layers_through(DrawList& list, double sort_key);

    std::vector<Stream> streams_;
    std::vector<Head> heads_; ///< A min-heap.
    std::span<const Sprite> sprites_;
    std::vector<Head> sprite_order_;
    std::vector<double> sprite_keys_;
    std::vector<std::uint32_t> bucket_starts_;
    std::vector<std::uint32_t> sprite_buckets_;
};

} // namespace tz::draw
