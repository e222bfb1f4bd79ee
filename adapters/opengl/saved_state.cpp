#include "saved_state.hpp"

namespace tz::gl {

template <std::size_t N>
std::array<int, N> SavedState::get_integers(const std::array<Enum, N>& names) const {
    std::array<int, N> values{};
    std::ranges::transform(names, values.begin(), [&](Enum name) { return api_.get(name); });
    return values;
}

std::array<int, 4> SavedState::get_vector(Enum name) const {
    std::array<int, 4> values{};
    api_.glGetIntegerv(name, values.data());
    return values;
}

SavedState::SavedState(const Api& api, GlStateSource source) : api_(api) {
    // Unlike glGetIntegerv, glIsEnabled does not block in WebGL.
    std::ranges::transform(features, enabled_.begin(), api.glIsEnabled);
    if (source == GlStateSource::Query) {
        unpack_ = get_integers(unpack_settings);
        blend_ = get_integers(blend_settings);
        scissor_ = get_vector(ScissorBox);
        color_mask_ = get_vector(ColorWritemask);
    }
    for (unsigned i = 0; i < units_.size(); ++i) {
        api.select(static_cast<Unit>(i));
        units_[i].texture =
            api.get(static_cast<Unit>(i) == Unit::Images ? TextureBinding2DArray : TextureBinding2D);
        units_[i].sampler = api.get(SamplerBinding);
        api.glBindSampler(i, 0);
    }
    for (const Enum feature : features)
        api.set_enabled(feature, feature == ScissorTest);
    // Tiled blends the encoded values.
    if (encodes_srgb_)
        api.glDisable(FramebufferSrgb);
    for (const Enum setting : unpack_settings)
        api.glPixelStorei(setting, setting == UnpackAlignment ? 4 : 0);
    api.glBindBuffer(PixelUnpackBuffer, 0);
    api.glBlendFuncSeparate(One, OneMinusSrcAlpha, One, OneMinusSrcAlpha);
    api.glBlendEquationSeparate(FuncAdd, FuncAdd);
    api.glColorMask(1, 1, 1, 1);
}

SavedState::~SavedState() {
    for (unsigned i = 0; i < units_.size(); ++i) {
        api_.select(static_cast<Unit>(i));
        api_.glBindTexture(static_cast<Unit>(i) == Unit::Images ? Texture2DArray : Texture2D,
                           units_[i].texture);
        api_.glBindSampler(i, units_[i].sampler);
    }
    api_.glActiveTexture(active_unit_);
    for (std::size_t i = 0; i < features.size(); ++i)
        api_.set_enabled(features[i], enabled_[i] != 0);
    if (encodes_srgb_)
        api_.glEnable(FramebufferSrgb);
    for (std::size_t i = 0; i < unpack_settings.size(); ++i)
        api_.glPixelStorei(unpack_settings[i], unpack_[i]);
    api_.glBlendFuncSeparate(blend_[0], blend_[1], blend_[2], blend_[3]);
    api_.glBlendEquationSeparate(blend_[4], blend_[5]);
    api_.glScissor(scissor_[0], scissor_[1], scissor_[2], scissor_[3]);
    api_.glColorMask(color_mask_[0], color_mask_[1], color_mask_[2], color_mask_[3]);
    api_.glUseProgram(program_);
    api_.glBindVertexArray(vertex_array_);
    api_.glBindBuffer(ArrayBuffer, array_buffer_);
    api_.glBindBuffer(PixelUnpackBuffer, unpack_buffer_);
    api_.glBindFramebuffer(ReadFramebuffer, read_framebuffer_);
    api_.glBindFramebuffer(DrawFramebuffer, draw_framebuffer_);
}

IntRect SavedState::get_drawable_area() const {
    const bool scissoring = enabled_[0] != 0;
    return scissoring ? intersection(viewport(), {scissor_[0], scissor_[1], scissor_[2], scissor_[3]})
                      : viewport();
}

} // namespace tz::gl
