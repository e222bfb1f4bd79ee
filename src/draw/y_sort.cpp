#include "draw/y_sort.hpp"

#include "base/prefetch.hpp"
#include "draw/snapping.hpp"

#include <limits>
#include <numeric>

namespace tz::draw {
namespace {

/// Returns the position, in the view's space, at which a sprite is drawn. `to_view` is the inverse of
/// `view.to_screen`.
Vec2 snap_sprite_position(Vec2 position, const View& view, const Transform& to_view) {
    if (!view.snap_residual)
        return position;
    const Vec2 on_screen = view.to_screen(position);
    return position + to_view.direction(snap_to_pixel(on_screen + *view.snap_residual) - on_screen);
}

Transform flip_about_center(const Quad& quad, Flips flips) {
    const Vec2 center = to_vec2(quad.source.size()) / 2;
    const Transform mirror = Transform::scaling(
        {has(flips, Flips::Horizontal) ? -1.0 : 1.0, has(flips, Flips::Vertical) ? -1.0 : 1.0});
    const Transform transpose = has(flips, Flips::Diagonal) ? Transform{{0, 1}, {1, 0}, {}} : Transform{};
    return quad.transform * (mirror * transpose).moved(center) * Transform::translation(-center);
}

/// Writes in place, since copying a quad just after its colors were written stalls the processor.
void write_sprite_quad(Quad& quad, const Sprite& sprite) {
    quad = sprite.quad;
    quad.opacity = sprite.quad.opacity * sprite.paint.opacity;
    if (sprite.quad.takes_tint && sprite.quad.tint == white && sprite.quad.flash.a == 0) [[likely]] {
        quad.tint = sprite.paint.tint;
        quad.flash = sprite.paint.flash;
    } else {
        const Paint paint = sprite.paint.on(sprite.quad);
        quad.tint = paint.tint;
        quad.flash = paint.flash;
    }
    if (sprite.flips != Flips::None)
        quad.transform = flip_about_center(sprite.quad, sprite.flips);
}

/// Sprites are read in sorted order, which the hardware prefetcher cannot predict.
void prefetch_sprite(const Sprite& sprite) {
    constexpr std::size_t cache_line_size = 64;
    for (std::size_t offset = 0; offset < sizeof(Sprite); offset += cache_line_size)
        prefetch(reinterpret_cast<const char*>(&sprite) + offset);
}

} // namespace

void YSorter::begin_frame(std::span<const Sprite> sprites) {
    sprites_ = sprites;
    if (!sprites.empty())
        sort_sprites();
    streams_.clear();
    heads_.clear();
}

void YSorter::add(const LayerDrawState& state, const Batch& batch) {
    if (batch.instances.empty())
        return;
    heads_.emplace_back(batch.sort_keys.front() + state.offset.y, streams_.size());
    std::ranges::push_heap(heads_, std::greater());
    streams_.push_back({state, &batch});
}

void YSorter::sort_sprites() {
    const std::size_t count = sprites_.size();
    sprite_keys_.resize(count);
    std::ranges::transform(sprites_, sprite_keys_.begin(), [](const Sprite& sprite) {
        return std::isnan(sprite.position.y) ? 0 : sprite.position.y;
    });
    double min_key = sprite_keys_.front();
    double max_key = min_key;
    for (const double key : sprite_keys_) {
        min_key = std::min(min_key, key);
        max_key = std::max(max_key, key);
    }
    const std::size_t bucket_count = 2 * count;
    const auto last_bucket = static_cast<double>(bucket_count - 1);
    sprite_buckets_.resize(count);
    std::ranges::transform(
        sprite_keys_, sprite_buckets_.begin(), [=, scale = last_bucket / (max_key - min_key)](double key) {
            // NaN, from an empty or infinite range, gives the last bucket.
            return static_cast<std::uint32_t>(std::min(last_bucket, (key - min_key) * scale));
        });
    bucket_starts_.assign(bucket_count, 0);
    for (const std::uint32_t bucket : sprite_buckets_)
        ++bucket_starts_[bucket];
    std::exclusive_scan(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin(),
                        std::uint32_t{0});
    sprite_order_.resize(count);
    for (std::size_t i = 0; i < count; ++i)
        sprite_order_[bucket_starts_[sprite_buckets_[i]]++] = {sprite_keys_[i], i};

    // After the bucket sort, a few steps of insertion sort complete the order unless the keys are clustered.
    std::size_t remaining_steps = 8 * sprite_order_.size();
    for (std::size_t i = 1; i < sprite_order_.size(); ++i) {
        if (sprite_order_[i].first >= sprite_order_[i - 1].first) [[likely]]
            continue;
        const Head inserted = sprite_order_[i];
        std::size_t position_index = i;
        for (; position_index > 0 && inserted < sprite_order_[position_index - 1]; --position_index)
            sprite_order_[position_index] = sprite_order_[position_index - 1];
        sprite_order_[position_index] = inserted;
        if (i - position_index > remaining_steps) {
            std::ranges::sort(sprite_order_);
            return;
        }
        remaining_steps -= i - position_index;
    }
}

void YSorter::add_layers_through(DrawList& list, double sort_key) {
    while (!heads_.empty() && heads_.front().first <= sort_key) {
        std::ranges::pop_heap(heads_, std::greater());
        const std::size_t index = heads_.back().second;
        heads_.pop_back();
        Stream& stream = streams_[index];
        const std::vector<double>& keys = stream.batch->sort_keys;

        const Head sprite{sort_key, streams_.size()};
        const Head competitor = heads_.empty() ? sprite : std::min(sprite, heads_.front());
        const auto precedes_competitor = [&](double key) {
            return Head{key + stream.state.offset.y, index} < competitor;
        };
        // The rows of a filled layer are equally long, so the previous run's length usually saves the search.
        const std::size_t guess = stream.next + stream.last_run_length;
        const bool is_guess_correct =
            guess < keys.size() && precedes_competitor(keys[guess - 1]) && !precedes_competitor(keys[guess]);
        const auto end =
            is_guess_correct
                ? keys.begin() + static_cast<std::ptrdiff_t>(guess)
                : std::partition_point(keys.begin() + static_cast<std::ptrdiff_t>(stream.next) + 1,
                                       keys.end(), precedes_competitor);
        const std::size_t first = std::exchange(stream.next, static_cast<std::size_t>(end - keys.begin()));
        stream.last_run_length = stream.next - first;
        stream.batch->append_commands(list, stream.state, first, stream.next);
        if (end != keys.end()) {
            heads_.emplace_back(*end + stream.state.offset.y, index);
            std::ranges::push_heap(heads_, std::greater());
        }
    }
}

void YSorter::append(DrawList& list, const View& view, std::string_view layer_name) {
    const bool merges_layers = layer_name.empty();
    const std::size_t max_count = sprites_.size();
    const std::span<Quad> quads = list.make_quads(max_count);
    const std::span<QuadInstance> instances = list.make_instances(max_count);
    const Transform to_view = view.snap_residual ? view.to_screen.inverse() : Transform{};
    std::size_t count = 0;
    std::size_t first_pending = 0;
    BlendMode blend = BlendMode::Normal;
    const auto flush_sprites = [&] {
        if (first_pending < count)
            list.add({DrawQuads{instances.subspan(first_pending, count - first_pending), quads.data()},
                      view.to_screen,
                      view.viewport,
                      {.blend = blend}});
        first_pending = count;
    };

    for (std::size_t rank = 0; rank < max_count; ++rank) {
        constexpr std::size_t prefetch_distance = 12;
        constexpr std::size_t min_prefetched_count = 2048;
        if (max_count >= min_prefetched_count && rank + prefetch_distance < max_count)
            prefetch_sprite(sprites_[sprite_order_[rank + prefetch_distance].second]);
        const auto [sort_key, index] = sprite_order_[rank];
        const Sprite& sprite = sprites_[index];
        if (sprite.above_layer != layer_name)
            continue;
        const bool follows_layer = merges_layers && !heads_.empty() && heads_.front().first <= sort_key;
        if (follows_layer || !sprite.quad.image || sprite.paint.blend != blend) {
            flush_sprites();
            blend = sprite.paint.blend;
        }
        if (follows_layer)
            add_layers_through(list, sort_key);
        const Vec2 position = snap_sprite_position(sprite.position, view, to_view);
        if (sprite.quad.image) {
            write_sprite_quad(quads[count], sprite);
            instances[count].position = position;
            instances[count].quad = static_cast<std::uint32_t>(count);
            ++count;
        } else {
            list.add({DrawCustom{sprite.id}, view.to_screen * Transform::translation(position), view.viewport,
                      sprite.paint});
        }
    }
    flush_sprites();
    if (merges_layers)
        add_layers_through(list, std::numeric_limits<double>::infinity());
}

} // namespace tz::draw
