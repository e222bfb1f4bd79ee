#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/draw/draw_list.hpp>
#include <terrazzo/format/load.hpp>
#include <terrazzo/image/bitmap.hpp>

#include <functional>
#include <memory>
#include <span>

namespace tz {

/// Rasterized text. `pixels` is null if there is nothing to show.
struct TextImage {
    std::shared_ptr<const Canvas> pixels;
    Transform transform; ///< From those pixels to the text's box.
};

/// A charge against `Limits::memory_bytes`, which is refunded when the last copy is destroyed.
using MemoryReservation = std::shared_ptr<const void>;

/// Decodes each image once, on first use, and shares it between maps and renderers. It also draws
/// text. Any number of threads may use one at once. Copies share one cache.
class TERRAZZO_API ImageCache {
public:
    /// Uses the file system, executor and limits of `options`. `Limits::memory_bytes` bounds the total of all
    /// decoded images, including maps used as images, and of the pictures being rendered.
    explicit ImageCache(const LoadOptions& options = {});

    /// Returns the pixels with the color key applied. Returns null and adds one warning if the image is
    /// missing, corrupt or over a limit.
    std::shared_ptr<const Canvas> get(const ImageRef& image) const;
    /// Decodes a file, and returns a reference that has its size. On failure `take_warnings` has the cause.
    Result<ImageRef> load(const std::string& path) const;
    /// Decodes every image that the map's cells, objects and image layers use, in parallel on `executor`,
    /// which defaults to the cache's. Before each image, `progress` is called on one of those threads with
    /// the fraction started; if it returns false, that image is skipped.
    void preload(const Map& map, const std::function<bool(double)>& progress = {},
                 const std::optional<Executor>& executor = {}) const;
    /// Makes the game's own pixels available under a path, in place of any file, and returns a reference to
    /// them. Calling it again with the same path, even in every frame, updates the image.
    ImageRef add(const std::string& path, Image image) const {
        return add(path, to_canvas(std::move(image)));
    }
    ImageRef add(const std::string& path, Canvas pixels) const;

    /// Rasterizes `text` for `scale` screen pixels per pixel of its box.
    TextImage text(const DrawTextBox& text, double scale) const;
    /// Registers a TrueType or OpenType font under its family name, with priority over the system's fonts.
    Result<> add_font(std::string bytes) const;

    /// Drops a changed file. Renderers show the new content from their next frame.
    void forget(const std::string& path) const;
    /// Drops the decoded images that are not referenced elsewhere and have not been requested since the last
    /// call.
    void forget_unused() const;

    /// For renderers: changes whenever `get` may return other pixels for the same image.
    std::uint64_t get_generation() const;
    /// For renderers: charges `byte_count` to the cache's budget, or returns an error that names `purpose`.
    Result<MemoryReservation> reserve_memory(std::uint64_t byte_count, std::string_view purpose) const;
    /// For renderers: adds a warning, unless the same one has been given before.
    void warn(Diagnostic warning) const;
    /// The warnings since the last call.
    std::vector<Diagnostic> take_warnings() const;

    const Limits& limits() const;
    const Executor& executor() const;

private:
    class State;
    std::shared_ptr<State> state_;
};

} // namespace tz
