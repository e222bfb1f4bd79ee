#include <terrazzo/image/picture.hpp>

#include "image/codec/png_stream.hpp"
#include "image/picture_rendering.hpp"
#include "image/raster/pixel_kernels.hpp"
#include "model/interface/formatters.hpp"

#include <terrazzo/format/atomic_file.hpp>
#include <terrazzo/grid/bounds.hpp>
#include <terrazzo/image/codec.hpp>

#include <atomic>
#include <format>
#include <mutex>

namespace tz {
namespace {

constexpr const char* cancelled_message = "rendering was cancelled";

class ProgressMeter {
public:
    explicit ProgressMeter(const Picture& picture) : picture_(picture) {}

    void add(const IntRect& strip) {
        const std::lock_guard lock(mutex_);
        rows_done_ += strip.height;
        if (picture_.progress && !picture_.progress(static_cast<double>(rows_done_) / picture_.size().height))
            cancelled_ = true;
    }
    bool cancelled() const { return cancelled_; }

private:
    const Picture& picture_;
    std::mutex mutex_;
    int rows_done_ = 0;
    std::atomic<bool> cancelled_ = false;
};

/// Renders strips of a picture on one thread.
class StripRenderer {
public:
    StripRenderer(const Picture& picture, const ImageCache& images, ProgressMeter& meter)
        : picture_(picture), meter_(meter), renderer_(images) {
        renderer_.sampling = picture.sampling;
        renderer_.minification = picture.minification;
        // Only a minified picture needs the cache, for its filtering.
        if (picture.minification == Minification::Unfiltered)
            renderer_.layer_cache_bytes = 0;
        renderer_.clear_color = transparent;
        renderer_.edges = picture.edges;
        scenes_.reserve(picture.maps.size());
        for (const PlacedMap& placed : picture.maps) {
            scenes_.emplace_back(*placed.map).set_time(picture.time);
            placed_.push_back({&scenes_.back(), placed.offset});
        }
    }

    /// Row y of the strip goes to `get_row(y)`, with straight alpha.
    template <class GetRow>
    void render(const IntRect& strip, const GetRow& get_row) {
        if (meter_.cancelled())
            return;
        const View view{Transform::scaling(picture_.scale) *
                            Transform::translation(-to_vec2(picture_.area.position())),
                        strip, to_rect(picture_.area).center()};
        list_.clear();
        Scene::draw(list_, placed_, view, picture_.options);
        if (strip.y == 0 && !scenes_.empty())
            for (Diagnostic& warning : scenes_.front().take_warnings())
                renderer_.images().warn(std::move(warning));
        if (picture_.overlay)
            picture_.overlay(list_, view);
        if (canvas_.size().height < strip.height)
            canvas_ = Canvas(strip.size());
        renderer_.draw(list_, canvas_, strip.position());
        for (int y = 0; y < strip.height; ++y)
            image::get_pixel_kernels().unpremultiply(get_row(y), image::as_packed(&canvas_[{0, y}]),
                                                     static_cast<std::size_t>(strip.width));
        meter_.add(strip);
    }

private:
    const Picture& picture_;
    ProgressMeter& meter_;
    CpuRenderer renderer_;
    std::vector<Scene> scenes_;
    std::vector<PlacedScene> placed_;
    DrawList list_;
    Canvas canvas_;
};

Result<> check_size(Size size, std::int64_t max_pixel_count, std::string_view limit_name) {
    const auto make_limit_error = [&](std::string_view name, std::int64_t limit) {
        return make_error(
            ErrorCode::LimitExceeded,
            std::format("picture size {} exceeds the limit {} ({}); reduce the scale or the region", size,
                        name, limit));
    };
    if (size.empty())
        return make_error(ErrorCode::InvalidArgument, std::format("picture size {} is empty", size));
    if (std::max(size.width, size.height) > Picture::max_side)
        return make_limit_error("Picture::max_side", Picture::max_side);
    if (size.area() > max_pixel_count)
        return make_limit_error(limit_name, max_pixel_count);
    return Success{};
}

/// The threads of one render, and the memory reserved for their strip buffers.
struct Workers {
    Executor executor;
    MemoryReservation memory;
};

/// Reserves the strip buffers and decodes the images. Uses one thread if the budget does not cover all.
Result<Workers> prepare_workers(const Picture& picture, const ImageCache& images) {
    // A canvas, its straight-alpha copy and the compressed output.
    constexpr std::uint64_t buffers_per_thread = 3;
    const image::Strips strips(picture.size());
    const auto reserve = [&](std::size_t thread_count) {
        return images.reserve_memory(
            thread_count * buffers_per_thread * image::get_byte_count(strips[0].size()), "the strip buffers");
    };
    Executor executor = images.executor();
    Result<MemoryReservation> memory = reserve(std::min(executor.get_concurrency(), strips.count()));
    if (!memory) {
        executor = Executor::make_inline();
        memory = reserve(1);
    }
    if (!memory)
        return memory.error();
    for (const PlacedMap& placed : picture.maps)
        images.preload(*placed.map);
    return Workers{executor, *memory};
}

} // namespace

Picture::Picture(const Map& map) : maps{{&map}}, area(picture_bounds(map)) {}

Picture::Picture(std::vector<PlacedMap> world) : maps(std::move(world)) {
    for (const auto& [map, offset] : maps)
        area =
            united(area, rounded_outward(to_rect(Grid(map->layout).bounds(cell_bounds(*map))).moved(offset)));
}

Size Picture::size() const {
    return {floor_to_int(area.width * scale.x), floor_to_int(area.height * scale.y)};
}

Result<Image> image::render_within_budget(const Picture& picture, const ImageCache& images,
                                          const ReservePixels& reserve) {
    const Size size = picture.size();
    if (const Result<> valid = check_size(size, images.limits().image_pixels, "image_pixels"); !valid)
        return valid.error();
    if (const Result<> reserved = reserve(size); !reserved)
        return reserved.error();
    const Result<Workers> workers = prepare_workers(picture, images);
    if (!workers)
        return workers.error();
    Image output(size);
    const Strips strips(size);
    ProgressMeter meter(picture);
    workers->executor.run_parallel(strips.count(), [&] {
        return [&, renderer = StripRenderer(picture, images, meter)](std::size_t index) mutable {
            renderer.render(strips[index], [&](int y) {
                return reinterpret_cast<std::uint8_t*>(&output[{0, strips[index].y + y}]);
            });
        };
    });
    if (meter.cancelled())
        return make_error(ErrorCode::Cancelled, cancelled_message);
    return {std::move(output), images.take_warnings()};
}

Result<Image> Picture::render(const ImageCache& images) const {
    Result<MemoryReservation> reservation = MemoryReservation();
    return image::render_within_budget(*this, images, [&](Size output_size) -> Result<> {
        reservation = images.reserve_memory(image::get_byte_count(output_size), "the picture");
        return reservation ? Result<>(Success{}) : reservation.error();
    });
}

Result<> Picture::save(const std::filesystem::path& path, const ImageCache& images) const {
    const auto add_file_name = [&](const Diagnostic& error) {
        return make_error(error.code, error.message, {to_path_string(path)});
    };
    if (image_format_for(path) != ImageFormat::Png) {
        const Result<Image> image = render(images);
        const Result<> saved =
            image ? save_image(*image, path, images.executor()) : add_file_name(image.error());
        return saved ? Result<>(Success{}, image.warnings()) : saved;
    }
    if (const Result<> valid = check_size(size(), max_pixels, "Picture::max_pixels"); !valid)
        return add_file_name(valid.error());
    const Result<Workers> workers = prepare_workers(*this, images);
    if (!workers)
        return add_file_name(workers.error());

    AtomicFile file(path);
    ProgressMeter meter(*this);
    const auto make_filler = [&] {
        return [renderer = std::make_shared<StripRenderer>(*this, images, meter)](
                   const IntRect& strip, const image::PngRows& rows) {
            renderer->render(strip, [&](int y) { return rows.get_row_pixels(y); });
        };
    };
    image::stream_png(size(), workers->executor, make_filler,
                      [&](std::string_view bytes) { return !meter.cancelled() && file.write(bytes); });
    if (meter.cancelled())
        return add_file_name(make_error(ErrorCode::Cancelled, cancelled_message));
    const Result<> saved = file.commit();
    return saved ? Result<>(Success{}, images.take_warnings()) : saved;
}

} // namespace tz
