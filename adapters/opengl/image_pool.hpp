#pragma once

#include "api.hpp"

#include <vector>

namespace tz::gl {

/// Every image in use, in one array texture. Images are cut into small square pages that are stored one after
/// another, so any number of them, of any size, can be read in one draw call.
class ImagePool {
public:
    /// Has the layout that the shaders read. `size` is empty if the image did not fit.
    struct Allocation {
        int first_page = 0;
        int column_count = 0;
        Size size;

        friend bool operator==(const Allocation&, const Allocation&) = default;
    };

    explicit ImagePool(const Api& api) : api_(api), texture_(api, Unit::Images) {}

    /// Requests that the next `commit` makes `image` resident. The handle is valid until the next
    /// `begin_frame`.
    std::uint32_t request_image(const std::shared_ptr<const Canvas>& image);
    /// Uploads new images. Returns false if the requested images exceed the texture's maximum size.
    bool commit();
    const Allocation& get_allocation(std::uint32_t handle) const { return entries_[handle].allocation; }
    void begin_frame();
    void bind() const { texture_.bind(); }

private:
    struct Entry {
        std::weak_ptr<const Canvas> image;
        Allocation allocation;
        std::uint64_t last_requested_frame = 0;
    };

    bool is_recent(const Entry& entry) const;
    /// Moves each new image into the pages of an expired one that had as many.
    void reuse_expired_pages();
    void upload(Entry& entry, const Canvas& image, int first_page);

    const Api& api_;
    Texture texture_;
    std::vector<Entry> entries_;
    HashIndex by_address_;
    std::vector<std::shared_ptr<const Canvas>>
        requested_images_; ///< Keeps them alive until they are uploaded.
    std::uint64_t frame_ = 0;
    std::int64_t used_pages_ = 0;
    std::int64_t capacity_ = 0;
    bool has_gaps_ = false;
};

} // namespace tz::gl
