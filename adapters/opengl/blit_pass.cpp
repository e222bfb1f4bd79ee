#include "blit_pass.hpp"

#include "shaders.hpp"

namespace tz::gl {
namespace {

constexpr unsigned attribute_size = 16;

template <class... Points>
auto to_floats(Points... points) {
    std::array<float, 2 * sizeof...(points)> floats{};
    std::size_t next = 0;
    ((floats[next++] = static_cast<float>(points.x), floats[next++] = static_cast<float>(points.y)), ...);
    return floats;
}

BlitInstance make_instance(const Blit& blit, std::uint32_t handle) {
    const std::array<Vec2, 4> corners = blit.corners();
    const auto [sampling, to_source] = blit.sampler();
    return {to_floats(corners[0], corners[1], corners[2], corners[3]),
            to_floats(to_source.x_axis, to_source.y_axis),
            blit.source,
            {static_cast<int>(handle)},
            to_floats(to_source(corners[0])),
            blit.paint.tint,
            blit.paint.flash,
            {static_cast<float>(opacity_byte(blit.paint.opacity)) / 255,
             sampling == Sampling::Smooth ? 1.0F : 0.0F}};
}

Program make_blit_program(const Api& api, Variant variant) {
    return {api, variant, {shaders::blit_vertex}, {shaders::compositing, shaders::blit_fragment}};
}

} // namespace

BlitPass::BlitPass(const Api& api)
    : api_(api), programs_{make_blit_program(api, Variant::Plain), make_blit_program(api, Variant::Full)},
      vertex_array_(api, api.glGenVertexArrays, api.glDeleteVertexArrays),
      buffer_(api, api.glGenBuffers, api.glDeleteBuffers) {}

void BlitPass::begin_frame() {
    blits_.clear();
    sampling_ = Sampling::Nearest;
}

void BlitPass::add(const Blit& blit, ImagePool& pool) {
    if (blits_.emplace_back(make_instance(blit, pool.request_image(blit.image))).opacity_and_smoothing[1] > 0)
        sampling_ = Sampling::Smooth;
}

void BlitPass::upload(const ImagePool& pool) {
    if (blits_.empty())
        return;
    for (BlitInstance& blit : blits_)
        blit.image = pool.get_allocation(static_cast<std::uint32_t>(blit.image.first_page));
    api_.glBindBuffer(ArrayBuffer, buffer_.name());
    constexpr auto stride = static_cast<std::ptrdiff_t>(sizeof(BlitInstance));
    if (blits_.size() != uploaded_blits_.size()) {
        api_.glBufferData(ArrayBuffer, stride * std::ssize(blits_), blits_.data(), StreamDraw);
    } else if (const auto first = std::ranges::mismatch(blits_, uploaded_blits_).in1; first != blits_.end()) {
        const auto end = std::mismatch(blits_.rbegin(), blits_.rend(), uploaded_blits_.rbegin()).first.base();
        api_.glBufferSubData(ArrayBuffer, stride * (first - blits_.begin()), stride * (end - first), &*first);
    }
    std::swap(blits_, uploaded_blits_);
}

void BlitPass::draw(const Range& range, const IntRect& viewport, const TargetFormat& target,
                    BlendMode mode) const {
    const Program& program = programs_[static_cast<std::size_t>(select_variant(target, mode, sampling_))];
    program.use(viewport, target, mode);
    program.set("offset", to_vec2(range.offset), Vec2{});
    api_.glBindVertexArray(vertex_array_.name());
    api_.glBindBuffer(ArrayBuffer, buffer_.name());
    for (unsigned attribute = 0; attribute < sizeof(BlitInstance) / attribute_size; ++attribute) {
        const std::size_t offset =
            range.first * sizeof(BlitInstance) + std::size_t{attribute} * attribute_size;
        api_.glEnableVertexAttribArray(attribute);
        api_.glVertexAttribIPointer(attribute, 4, UnsignedInt, sizeof(BlitInstance),
                                    reinterpret_cast<const void*>(offset));
        api_.glVertexAttribDivisor(attribute, 1);
    }
    api_.glDrawArraysInstanced(TriangleFan, 0, 4, static_cast<int>(range.count));
}

} // namespace tz::gl
