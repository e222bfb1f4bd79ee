#include "image_pool.hpp"

#include "texture_layout.hpp"

namespace tz::gl {
namespace {

/// When the texture is full, images unused for this many frames are evicted.
constexpr std::uint64_t max_idle_image_frames = 120;

Size to_page_count(Size pixels) {
    return {(pixels.width + page_side - 1) / page_side, (pixels.height + page_side - 1) / page_side};
}

std::uint64_t get_address(const std::shared_ptr<const Canvas>& image) {
    return reinterpret_cast<std::uintptr_t>(image.get());
}

} // namespace

void ImagePool::begin_frame() {
    ++frame_;
    if (!std::exchange(has_gaps_, false))
        return;
    std::erase_if(entries_, [](const Entry& entry) { return entry.allocation.size.empty(); });
    by_address_.clear();
    for (std::uint32_t i = 0; i < entries_.size(); ++i)
        if (!entries_[i].image.expired())
            by_address_.set(get_address(entries_[i].image.lock()), i);
}

std::uint32_t ImagePool::request_image(const std::shared_ptr<const Canvas>& image) {
    std::uint32_t handle = by_address_.find(get_address(image));
    if (handle == HashIndex::npos || entries_[handle].image.expired()) {
        handle = static_cast<std::uint32_t>(entries_.size());
        by_address_.set(get_address(image), handle);
        entries_.push_back({image});
    }
    if (std::exchange(entries_[handle].last_requested_frame, frame_) != frame_)
        requested_images_.push_back(image);
    return handle;
}

bool ImagePool::is_recent(const Entry& entry) const {
    return entry.last_requested_frame + max_idle_image_frames >= frame_ && !entry.image.expired();
}

void ImagePool::reuse_expired_pages() {
    for (Entry& entry : entries_) {
        const std::shared_ptr<const Canvas> image =
            entry.allocation.size.empty() ? entry.image.lock() : nullptr;
        if (!image)
            continue;
        const auto expired = std::ranges::find_if(entries_, [&](const Entry& other) {
            return other.image.expired() &&
                   to_page_count(other.allocation.size).area() == to_page_count(image->size()).area();
        });
        if (expired != entries_.end()) {
            upload(entry, *image, std::exchange(expired->allocation, {}).first_page);
            has_gaps_ = true;
        }
    }
}

bool ImagePool::commit() {
    reuse_expired_pages();
    const auto count_pending_pages = [&] {
        std::int64_t pages = 0;
        for (const Entry& entry : entries_)
            if (const auto image =
                    entry.allocation.size.empty() && is_recent(entry) ? entry.image.lock() : nullptr)
                pages += to_page_count(image->size()).area();
        return pages;
    };
    if (used_pages_ + count_pending_pages() > capacity_ || capacity_ == 0) {
        for (Entry& entry : entries_)
            entry.allocation = {};
        const std::int64_t layers = std::min<std::int64_t>(
            count_pending_pages() * 3 / 2 / pages_per_layer + 1, api_.get(MaxArrayTextureLayers));
        texture_.allocate({pages_per_row * page_side, pages_per_row * page_side}, static_cast<int>(layers),
                          nullptr);
        capacity_ = layers * pages_per_layer;
        used_pages_ = 0;
        has_gaps_ = true;
    }

    bool all_fit = true;
    for (const bool this_frame : {true, false}) {
        for (Entry& entry : entries_) {
            if (!entry.allocation.size.empty() || !is_recent(entry) ||
                (entry.last_requested_frame == frame_) != this_frame)
                continue;
            const std::shared_ptr<const Canvas> image = entry.image.lock();
            if (image && used_pages_ + to_page_count(image->size()).area() <= capacity_)
                upload(entry, *image,
                       static_cast<int>(
                           std::exchange(used_pages_, used_pages_ + to_page_count(image->size()).area())));
            else
                all_fit = all_fit && !this_frame;
        }
    }
    requested_images_.clear();
    return all_fit;
}

void ImagePool::upload(Entry& entry, const Canvas& image, int first_page) {
    const Size size = image.size();
    const Size pages = to_page_count(size);
    entry.allocation = {first_page, pages.width, size};
    texture_.bind();
    api_.glPixelStorei(UnpackRowLength, size.width);
    for (int row = 0; row < pages.height; ++row) {
        for (int column = 0; column < pages.width;) {
            const auto page = first_page + row * pages.width + column;
            const int count = std::min(pages.width - column, pages_per_row - page % pages_per_row);
            const IntRect part =
                intersection({column * page_side, row * page_side, count * page_side, page_side},
                             {0, 0, size.width, size.height});
            api_.glTexSubImage3D(Texture2DArray, 0, page % pages_per_row * page_side,
                                 page % pages_per_layer / pages_per_row * page_side, page / pages_per_layer,
                                 part.width, part.height, 1, Rgba, UnsignedByte, &image[part.position()]);
            column += count;
        }
    }
}

} // namespace tz::gl
