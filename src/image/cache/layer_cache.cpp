#include <terrazzo/image/layer_cache.hpp>

#include "image/cache/layer_stack.hpp"

#include <list>

namespace tz {
namespace {

using image::LayerStack;
using image::PageSpace;

constexpr std::size_t bytes_per_page = sizeof(Premultiplied) * image::page_area.size().area();
/// Building pages costs a few frames of direct drawing, so a stack is drawn directly this often first.
constexpr int warm_up_frame_count = 2;
/// The same for layers whose previous stack is still known: they are being faded, zoomed or rotated.
constexpr int unstable_warm_up_frame_count = 30;
/// A frame, here, is one call of `LayerCache::apply`.
constexpr std::uint64_t max_idle_page_frame_count = 128;
constexpr std::uint64_t max_idle_stack_frame_count = 16;

/// True if `next` can be composited into the pages of `first`, which are in `space`.
bool can_stack(const DrawCommand& first, const DrawCommand& next, const PageSpace& space) {
    const auto& first_cells = std::get<DrawCells>(first.payload);
    const auto* cells = std::get_if<DrawCells>(&next.payload);
    const bool has_plain_paint = space.kind == PageSpace::Kind::Coarse
                                     ? first.paint == Paint{} && next.paint == Paint{}
                                     : next.paint.blend == BlendMode::Normal;
    return cells && has_plain_paint && cells->appearances == first_cells.appearances &&
           cells->playback == first_cells.playback && next.to_screen == first.to_screen &&
           next.clip == first.clip && next.sampling == first.sampling;
}

/// Returns the pages that are visible and can contain a tile, or nothing if their indices are too large.
std::optional<IntRect> find_visible_pages(std::span<const DrawCommand> commands, const PageSpace& space,
                                          const LayerCache::Target& target) {
    const DrawCommand& first = commands.front();
    const IntRect clip = target.bounds ? intersection(*target.bounds, first.clip) : first.clip;
    const IntRect visible = LayerStack::get_pages_covering(
        image::compute_page_transform(space, first.to_screen).inverse().bounds(to_rect(clip)));
    if (clip.empty() || intersection(visible, IntRect{}.grown(max_coordinate / 2)) != visible ||
        visible.empty())
        return {};
    IntRect occupied;
    for (const DrawCommand& command : commands)
        if (const auto& cells = std::get<DrawCells>(command.payload); !cells.cells.empty())
            occupied =
                united(occupied, intersection(visible, LayerStack::get_pages_covering(space.from_layer.bounds(
                                                           cells.get_bounds(cells.cells)))));
    return occupied;
}

} // namespace

class LayerCache::State {
public:
    explicit State(const ImageCache& images) : builder_(images) {}

    /// Returns null if nothing in `list` can be cached.
    const DrawList* apply(const DrawList& list, FrameImages& images, const RenderSettings& settings,
                          const Target& target) {
        output_.clear();
        const std::size_t max_page_count = settings.layer_cache_bytes / bytes_per_page;
        const LayerStack::Frame frame{++frame_number_, output_, images, builder_,
                                      target.resolution == Resolution::Screen
                                          ? image::PageBuilder::Partition::ByAlpha
                                          : image::PageBuilder::Partition::Bounds};
        available_page_count_ = max_page_count;
        const bool is_used = max_page_count > 0 && std::ranges::any_of(list, [](const DrawCommand& command) {
                                 return std::holds_alternative<DrawCells>(command.payload);
                             });
        for (std::span<const DrawCommand> rest(list.begin(), list.end()); is_used && !rest.empty();) {
            const std::optional<PageSpace> space =
                std::holds_alternative<DrawCells>(rest.front().payload)
                    ? image::select_page_space(rest.front(), settings, target)
                    : std::nullopt;
            std::size_t count = 1;
            while (space && count < rest.size() && can_stack(rest.front(), rest[count], *space))
                ++count;
            if (!space || !try_draw_stack(frame, rest.first(count), *space, target))
                for (const DrawCommand& command : rest.first(count))
                    output_.add(command);
            rest = rest.subspan(count);
        }
        evict(max_page_count);
        return is_used ? &output_ : nullptr;
    }

    std::size_t get_page_count() {
        std::size_t count = 0;
        for (Entry& entry : entries_)
            count += entry.stack.pages().size();
        return count;
    }

private:
    struct Entry {
        LayerStack stack;
        int remaining_warm_up_count = 0;
        std::uint64_t last_used_frame = 0;
    };

    Entry& find_or_add_entry(std::span<const DrawCommand> commands, const PageSpace& space) {
        // Stacks recur in the same order, so moving each one to the back leaves the next at the front.
        const auto found = std::ranges::find_if(
            entries_, [&](const Entry& entry) { return entry.stack.matches(commands, space); });
        if (found != entries_.end()) {
            entries_.splice(entries_.end(), entries_, found);
            return *found;
        }
        const bool is_unstable = std::ranges::any_of(
            entries_, [&](const Entry& entry) { return entry.stack.starts_with_layer_of(commands.front()); });
        const int warm_up_count = is_unstable ? unstable_warm_up_frame_count : warm_up_frame_count;
        // A minified view looks different without its pages, so it never waits for them.
        return entries_.emplace_back(LayerStack(commands, space),
                                     space.kind == PageSpace::Kind::Coarse ? 0 : warm_up_count);
    }

    bool try_draw_stack(const LayerStack::Frame& frame, std::span<const DrawCommand> commands,
                        const PageSpace& space, const Target& target) {
        const std::optional<IntRect> pages = find_visible_pages(commands, space, target);
        if (!pages || std::cmp_greater(pages->size().area(), available_page_count_))
            return false;
        Entry& entry = find_or_add_entry(commands, space);
        const bool is_new_frame = std::exchange(entry.last_used_frame, frame.number) != frame.number;
        if (entry.remaining_warm_up_count > 0) {
            entry.remaining_warm_up_count -= is_new_frame ? 1 : 0;
            return false;
        }
        available_page_count_ -= static_cast<std::size_t>(pages->size().area());
        if (is_new_frame)
            entry.stack.sync(commands, frame.images.cache());
        entry.stack.draw(frame, commands.front(), *pages);
        return true;
    }

    void evict_pages_idle_for(std::uint64_t frame_count) {
        for (Entry& entry : entries_)
            std::erase_if(entry.stack.pages(), [&](const auto& keyed_page) {
                return keyed_page.second.last_used_frame + frame_count <= frame_number_;
            });
    }

    void evict(std::size_t max_page_count) {
        if (frame_number_ % max_idle_stack_frame_count == 0)
            evict_pages_idle_for(max_idle_page_frame_count);
        for (std::uint64_t idle = max_idle_page_frame_count; idle > 0 && get_page_count() > max_page_count;
             idle /= 2)
            evict_pages_idle_for(idle);
        entries_.remove_if([&](Entry& entry) {
            return entry.stack.pages().empty() &&
                   entry.last_used_frame + max_idle_stack_frame_count < frame_number_;
        });
    }

    image::PageBuilder builder_;
    std::list<Entry> entries_;
    DrawList output_;
    std::uint64_t frame_number_ = 0;
    std::size_t available_page_count_ = 0; ///< For the rest of the current frame.
};

LayerCache::LayerCache(const ImageCache& images) : state_(std::make_unique<State>(images)) {}
LayerCache::LayerCache(LayerCache&&) noexcept = default;
LayerCache& LayerCache::operator=(LayerCache&&) noexcept = default;
LayerCache::~LayerCache() = default;

const DrawList& LayerCache::apply(const DrawList& list, FrameImages& images, const RenderSettings& settings,
                                  const Target& target) {
    images.begin_frame(settings.minification, target.pixel_density);
    const DrawList* output = state_->apply(list, images, settings, target);
    return *(output ? output : &list);
}

std::size_t LayerCache::get_byte_count() const {
    return state_->get_page_count() * bytes_per_page;
}

} // namespace tz
