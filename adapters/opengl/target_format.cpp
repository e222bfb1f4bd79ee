#include "target_format.hpp"

namespace tz::gl {

TargetFormat query_target_format(const Api& api) {
    auto attachment = static_cast<Enum>(api.get(DrawBuffer0));
    if (attachment == 0)
        return {};
    if (!api.is_embedded && api.get(DrawFramebufferBinding) == 0)
        attachment = attachment == Front || attachment == FrontLeft ? FrontLeft : BackLeft;
    const auto query = [&](Enum parameter) {
        int value = 0;
        api.glGetFramebufferAttachmentParameteriv(DrawFramebuffer, attachment, parameter, &value);
        return static_cast<Enum>(value);
    };
    if (api.is_embedded && query(AttachmentColorEncoding) == Srgb)
        return {{Srgb8Alpha8}, !api.can_disable_srgb};

    struct KnownFormat {
        std::array<Enum, 2> red_and_alpha_bits;
        TexelFormat texels;
    };
    constexpr KnownFormat known_formats[] = {
        {{8, 0}, {Rgb8, Rgb, UnsignedByte}},
        {{5, 0}, {Rgb565, Rgb, UnsignedShort565}},
        {{5, 1}, {Rgb5A1, Rgba, UnsignedShort5551}},
        {{4, 4}, {Rgba4, Rgba, UnsignedShort4444}},
        {{10, 2}, {Rgb10A2, Rgba, UnsignedInt2101010Rev}},
        {{11, 0}, {R11fG11fB10f, Rgb, Float}},
        {{16, 16}, {Rgba16f, Rgba, Float}},
        {{32, 32}, {Rgba32f, Rgba, Float}},
    };
    const std::array bits{query(AttachmentRedSize), query(AttachmentAlphaSize)};
    const KnownFormat* found = std::ranges::find(known_formats, bits, &KnownFormat::red_and_alpha_bits);
    return {found != std::end(known_formats) ? found->texels : TexelFormat{}};
}

} // namespace tz::gl
