#pragma once

#include "api.hpp"

#include <terrazzo/adapters/opengl.hpp>

#include <array>

namespace tz::gl {

/// Saves the game's OpenGL state and applies the adapter's. The destructor restores it.
class SavedState {
public:
    SavedState(const Api& api, GlStateSource source);
    SavedState(const SavedState&) = delete;
    SavedState& operator=(const SavedState&) = delete;
    ~SavedState();

    Name target() const { return draw_framebuffer_; }
    /// In OpenGL's coordinates, from the bottom left.
    IntRect viewport() const { return {viewport_[0], viewport_[1], viewport_[2], viewport_[3]}; }
    /// The viewport intersected with the game's scissor box, in OpenGL's coordinates.
    IntRect get_drawable_area() const;

private:
    static constexpr std::array<Enum, 5> features{ScissorTest, Blend, CullFace, DepthTest, StencilTest};
    static constexpr std::array<Enum, 5> unpack_settings{UnpackAlignment, UnpackRowLength, UnpackSkipRows,
                                                         UnpackSkipPixels, UnpackSkipImages};
    static constexpr std::array<Enum, 6> blend_settings{BlendSrcRgb,   BlendDstRgb,      BlendSrcAlpha,
                                                        BlendDstAlpha, BlendEquationRgb, BlendEquationAlpha};

    struct UnitState {
        Name texture = 0;
        Name sampler = 0;
    };

    template <std::size_t N>
    std::array<int, N> get_integers(const std::array<Enum, N>& names) const;
    std::array<int, 4> get_vector(Enum name) const;

    const Api& api_;
    std::array<int, 5> enabled_{};
    std::array<int, 5> unpack_{4};
    std::array<int, 6> blend_{One, Zero, One, Zero, FuncAdd, FuncAdd};
    std::array<int, 4> viewport_ = get_vector(Viewport);
    std::array<int, 4> scissor_ = viewport_;
    std::array<int, 4> color_mask_{1, 1, 1, 1};
    bool encodes_srgb_ = api_.can_disable_srgb && api_.glIsEnabled(FramebufferSrgb) != 0;
    Name program_ = api_.get(CurrentProgram);
    Name vertex_array_ = api_.get(VertexArrayBinding);
    Name array_buffer_ = api_.get(ArrayBufferBinding);
    Name unpack_buffer_ = api_.get(PixelUnpackBufferBinding);
    Name read_framebuffer_ = api_.get(ReadFramebufferBinding);
    Name draw_framebuffer_ = api_.get(DrawFramebufferBinding);
    Enum active_unit_ = api_.get(ActiveTexture);
    std::array<UnitState, static_cast<std::size_t>(Unit::Count)> units_;
};

} // namespace tz::gl
