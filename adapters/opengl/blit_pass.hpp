#pragma once

#include "image_pool.hpp"
#include "programs.hpp"

namespace tz::gl {

/// The vertex attributes of one blit, four words each.
struct BlitInstance {
    std::array<float, 8> corners;
    std::array<float, 4> source_axes;
    IntRect source;
    gl::ImagePool::Allocation image; ///< Until `ImagePool::commit`, `first_page` stores the image's handle.
    std::array<float, 2> source_at_first_corner;
    Color tint;
    Color flash;
    std::array<float, 4> opacity_and_smoothing;

    friend bool operator==(const BlitInstance&, const BlitInstance&) = default;
};

/// Draws blits as instanced quads, and uploads only those that differ from the previous frame's.
class BlitPass {
public:
    /// Consecutive blits that share a draw call.
    struct Range {
        std::size_t first = 0;
        std::size_t count = 0;
        Point offset; ///< Added to their positions.
    };

    explicit BlitPass(const Api& api);

    const std::string& get_error_message() const { return programs_[1].get_error_message(); }
    void begin_frame();
    std::size_t blit_count() const { return blits_.size(); }
    void add(const Blit& blit, ImagePool& pool);
    /// After the pool's `commit`.
    void upload(const ImagePool& pool);
    void draw(const Range& range, const IntRect& viewport, const TargetFormat& target, BlendMode mode) const;

private:
    const Api& api_;
    std::array<Program, 2> programs_; ///< By `Variant`.
    Handle vertex_array_;
    Handle buffer_;
    std::vector<BlitInstance> blits_;
    std::vector<BlitInstance> uploaded_blits_;
    Sampling sampling_ = Sampling::Nearest; ///< `Smooth` if any blit of the frame is.
};

} // namespace tz::gl
