#include <terrazzo/image/image_cache.hpp>

#include "base/memory_budget.hpp"
#include "format/interface/read_file.hpp"
#include "image/picture_rendering.hpp"
#include "image/render/built_in_images.hpp"
#include "image/render/shared_canvas.hpp"
#include "image/text/text_cache.hpp"

#include <terrazzo/base/paths.hpp>

#include <atomic>
#include <format>
#include <set>
#include <unordered_map>

namespace tz {
namespace {

/// Maps that use each other as images would otherwise take exponential time.
constexpr int max_nested_map_count = 1024;

/// Returns the images that `map` draws, largest first, which balances the decoding threads.
std::vector<const ImageRef*> collect_images(const Map& map) {
    std::set<const ImageRef*> found;
    const auto add_tile = [&](const TileRef& tile) {
        if (!tile)
            return;
        found.insert(tile.tileset->get_image(tile.id).image);
        if (const Tile* data = tile.data())
            for (const Frame& frame : data->animation)
                found.insert(tile.tileset->get_image(frame.tile).image);
    };
    std::ranges::for_each(map.palette(), add_tile);
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle& style) {
        if (style.visible && layer.image() && !layer.image()->image.size.empty())
            found.insert(&layer.image()->image);
        if (style.visible && layer.objects())
            for (const Object& object : *layer.objects())
                add_tile(object.tile);
    });
    found.erase(nullptr);
    std::vector<const ImageRef*> images(found.begin(), found.end());
    std::ranges::sort(images, std::greater(), [](const ImageRef* image) { return image->size.area(); });
    return images;
}

} // namespace

class ImageCache::State {
public:
    /// Several entries may share a path: embedded images have none, and a file may have several color keys.
    struct Entry {
        ImageRef image;
        std::once_flag decoded;
        std::shared_ptr<const Canvas> pixels;
        bool was_requested = true;
        std::shared_ptr<Entry>
            fallback; ///< The file's previous version, used if the new one fails to decode.
    };

    const Loader loader;
    /// Shared with the caches of maps that are drawn as images.
    std::shared_ptr<MemoryBudget> budget =
        std::make_shared<MemoryBudget>(loader.options().limits.memory_bytes);
    image::TextCache texts;

    std::atomic<std::uint64_t> generation = 0;
    std::mutex mutex;
    std::unordered_multimap<std::string, std::shared_ptr<Entry>> entries;
    std::map<std::string, std::shared_ptr<Entry>> outdated_entries;
    std::map<std::string, std::shared_ptr<const Canvas>> added_images;
    std::set<std::string> reported_warnings;
    std::vector<Diagnostic> warnings;

    explicit State(const LoadOptions& options) : loader(options) {}

    Result<MemoryReservation> reserve_memory(std::uint64_t byte_count, std::string_view purpose) const {
        if (!budget->try_charge(byte_count))
            return image::make_memory_limit_error(purpose, byte_count, budget->limit());
        return MemoryReservation(budget.get(),
                                 [owner = budget, byte_count](const void*) { owner->release(byte_count); });
    }

    std::shared_ptr<const Canvas> get(const ImageRef& image, const Executor& executor) {
        std::unique_lock lock(mutex);
        if (const auto added = added_images.find(image.path); added != added_images.end())
            return added->second;
        const std::shared_ptr<Entry> entry = find_or_add_entry(image);
        lock.unlock();
        std::call_once(entry->decoded, [&] { load_entry(*entry, executor); });
        return entry->pixels;
    }

    void warn(Diagnostic warning) {
        warning.severity = Severity::Warning;
        const std::lock_guard lock(mutex);
        if (reported_warnings.insert(warning.text()).second)
            warnings.push_back(std::move(warning));
    }

private:
    /// `mutex` must be locked.
    std::shared_ptr<Entry> find_or_add_entry(const ImageRef& image) {
        for (auto [cached, end] = entries.equal_range(image.path); cached != end; ++cached) {
            const ImageRef& key = cached->second->image;
            // A reference to a file need not know its size.
            const bool matches_size = key.size == image.size || ((key.size.empty() || image.size.empty()) &&
                                                                 !image::is_built_in(image));
            if (key.embedded == image.embedded && key.color_key == image.color_key && matches_size) {
                cached->second->was_requested = true;
                return cached->second;
            }
        }
        const auto entry = std::make_shared<Entry>();
        entry->image = image;
        if (const auto outdated = outdated_entries.extract(image.path);
            outdated && outdated.mapped()->image.color_key == image.color_key)
            entry->fallback = outdated.mapped();
        return entries.emplace(image.path, entry)->second;
    }

    void load_entry(Entry& entry, const Executor& executor) {
        const ImageRef& image = entry.image;
        MemoryReservation reservation;
        Result<Canvas> canvas = load_pixels(image, executor, [&](Size size) -> Result<> {
            const Result<MemoryReservation> reserved =
                reserve_memory(image::get_byte_count(size), "the decoded image");
            if (!reserved)
                return reserved.error();
            reservation = *reserved;
            return Success{};
        });
        for (const Diagnostic& warning : canvas.warnings())
            warn(warning);
        const std::shared_ptr<Entry> fallback = std::exchange(entry.fallback, {});
        if (canvas) {
            entry.pixels = image::share_canvas(std::move(*canvas), std::move(reservation));
            return;
        }
        if (fallback) {
            std::call_once(fallback->decoded, [] {}); // Waits for a thread that is still decoding it.
            entry.pixels = fallback->pixels;
        }
        warn(make_warning(
            canvas.error().code,
            std::format("{}: {}",
                        entry.pixels ? "the image is drawn as it was before" : "the image is not drawn",
                        canvas.error().message),
            {image.path, 0, image.embedded ? "embedded image" : ""}));
    }

    Result<Canvas> load_pixels(const ImageRef& image, const Executor& executor,
                               const image::ReservePixels& reserve) const {
        if (image::is_built_in(image)) {
            if (const Result<> reserved = reserve(image.size); !reserved)
                return reserved.error();
            return image::make_built_in_image(image);
        }
        Result<Image> decoded =
            image.embedded ? image::decode_within_budget(*image.embedded, loader.options().limits, reserve)
                           : decode_file(image.path, executor, reserve);
        if (!decoded)
            return decoded.error();
        return {to_canvas(std::move(*decoded), image.color_key), decoded.warnings()};
    }

    Result<Image> decode_file(const std::string& path, const Executor& executor,
                              const image::ReservePixels& reserve) const {
        const Result<std::string> bytes = format::read_file_within_limits(loader.options(), path);
        if (!bytes)
            return bytes.error();
        Result<Image> decoded = image::decode_within_budget(*bytes, loader.options().limits, reserve);
        if (decoded)
            return decoded;
        const Result<FileKind> kind = loader.identify(native_path(path));
        return kind && *kind == FileKind::Map ? render_map(path, executor, reserve) : decoded;
    }

    Result<Image> render_map(const std::string& path, const Executor& executor,
                             const image::ReservePixels& reserve) const {
        LoadOptions options = loader.options();
        options.executor = executor;
        if (std::ranges::contains(enclosing_maps_, path))
            return make_error(ErrorCode::CircularReference, "the map is an image of itself");
        if (std::ssize(enclosing_maps_) >= options.limits.reference_depth)
            return make_error(
                ErrorCode::LimitExceeded,
                std::format("the nesting of maps as images exceeds the limit reference_depth ({})",
                            options.limits.reference_depth));
        const auto counter = nested_map_count_ ? nested_map_count_ : std::make_shared<std::atomic<int>>();
        if (++*counter > max_nested_map_count)
            return make_error(ErrorCode::LimitExceeded,
                              std::format("one image nests more than {} maps", max_nested_map_count));
        const Result<Map> map = loader.load_map(native_path(path));
        if (!map)
            return map.error();
        const ImageCache nested(options);
        nested.state_->budget = budget;
        nested.state_->nested_map_count_ = counter;
        nested.state_->enclosing_maps_ = enclosing_maps_;
        nested.state_->enclosing_maps_.push_back(path);
        Picture picture(*map);
        picture.options.background = true;
        return image::render_within_budget(picture, nested, reserve);
    }

    /// The chain of maps that are being rendered as images, outermost first.
    std::vector<std::string> enclosing_maps_;
    std::shared_ptr<std::atomic<int>>
        nested_map_count_; ///< Under the outermost of those. Null if there is none.
};

ImageCache::ImageCache(const LoadOptions& options) : state_(std::make_shared<State>(options)) {}

std::shared_ptr<const Canvas> ImageCache::get(const ImageRef& image) const {
    return state_->get(image, executor());
}

Result<ImageRef> ImageCache::load(const std::string& path) const {
    ImageRef image{.path = resolve_path({}, path)};
    const std::shared_ptr<const Canvas> pixels = get(image);
    if (!pixels)
        return make_error(ErrorCode::ReadFailed, "the image is missing, corrupt or over a limit",
                          {image.path});
    image.size = pixels->size();
    return image;
}

void ImageCache::preload(const Map& map, const std::function<bool(double)>& progress,
                         const std::optional<Executor>& executor) const {
    const std::vector<const ImageRef*> images = collect_images(map);
    const Executor& selected = executor ? *executor : this->executor();
    selected.run_parallel(images.size(), [&] {
        return [&](std::size_t index) {
            if (!progress || progress(static_cast<double>(index) / static_cast<double>(images.size())))
                state_->get(*images[index], selected);
        };
    });
}

ImageRef ImageCache::add(const std::string& path, Canvas pixels) const {
    assert(!path.empty());
    const auto shared = std::make_shared<const Canvas>(std::move(pixels));
    const std::lock_guard lock(state_->mutex);
    state_->added_images[path] = shared;
    ++state_->generation;
    return {path, nullptr, shared->size()};
}

TextImage ImageCache::text(const DrawTextBox& text, double scale) const {
    const Result<TextImage> rasterized = state_->texts.get(text, scale, *this);
    if (!rasterized)
        warn(rasterized.error());
    return rasterized ? *rasterized : TextImage{};
}

Result<> ImageCache::add_font(std::string bytes) const {
    return state_->texts.add_font(std::move(bytes));
}

void ImageCache::forget(const std::string& path) const {
    state_->loader.forget(native_path(path));
    const std::lock_guard lock(state_->mutex);
    if (const auto cached = state_->entries.find(path); cached != state_->entries.end())
        state_->outdated_entries[path] = cached->second;
    state_->entries.erase(path);
    state_->added_images.erase(path);
    ++state_->generation;
}

std::uint64_t ImageCache::get_generation() const {
    return state_->generation;
}

void ImageCache::forget_unused() const {
    const std::lock_guard lock(state_->mutex);
    state_->outdated_entries.clear();
    std::erase_if(state_->entries, [](const auto& cached) {
        // Another thread that references the entry may be writing its pixels.
        const std::shared_ptr<State::Entry> entry = cached.second;
        return !std::exchange(entry->was_requested, false) && entry.use_count() == 2 &&
               entry->pixels.use_count() <= 1;
    });
}

Result<MemoryReservation> ImageCache::reserve_memory(std::uint64_t byte_count,
                                                     std::string_view purpose) const {
    return state_->reserve_memory(byte_count, purpose);
}

void ImageCache::warn(Diagnostic warning) const {
    state_->warn(std::move(warning));
}

std::vector<Diagnostic> ImageCache::take_warnings() const {
    const std::lock_guard lock(state_->mutex);
    return std::exchange(state_->warnings, {});
}

const Executor& ImageCache::executor() const {
    return state_->loader.options().executor;
}

const Limits& ImageCache::limits() const {
    return state_->loader.options().limits;
}

} // namespace tz
