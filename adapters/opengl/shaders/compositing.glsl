// Image sampling, tint, flash and blending, as specified by pixel_rules.hpp.

uniform sampler2DArray images;
uniform sampler2D backdrop;
uniform int blend_mode; // A mode_* constant.
// x: 1 if the shader blends with the backdrop. y: 1 if reading that decodes sRGB. z: 1 if writing encodes it.
uniform ivec4 target_flags;
out vec4 result;

vec2 get_pixel_center() {
    return vec2(gl_FragCoord.x - viewport.x, viewport.y + viewport.w - gl_FragCoord.y);
}

// The pixels that a blit or a tile samples.
struct Source {
    ivec4 image;
    ivec4 rectangle;
    vec4 tint;
    vec4 flash;
};

vec4 fetch_texel(Source source, ivec2 position) {
    ivec2 p = source.rectangle.xy + clamp(position, ivec2(0), source.rectangle.zw - 1);
    if (any(lessThan(p, ivec2(0))) || any(greaterThanEqual(p, source.image.zw)))
        return vec4(0);
    int page = source.image.x + (p.y >> page_side_bits) * source.image.y + (p.x >> page_side_bits);
    ivec2 page_corner = (ivec2(page, page >> pages_per_row_bits) & ((1 << pages_per_row_bits) - 1)) << page_side_bits;
    ivec2 in_page = p & ((1 << page_side_bits) - 1);
    vec4 color = texelFetch(images, ivec3(page_corner + in_page, page >> (2 * pages_per_row_bits)), 0);
    if (source.tint != vec4(1))
        color = vec4(source.tint.rgb * (color.rgb + 1.0 - color.a), 1) * color.a * source.tint.a;
    return vec4(mix(color.rgb, source.flash.rgb * color.a, source.flash.a), color.a);
}

vec4 read_image(Source source, vec2 position, bool is_smooth) {
    if (is_plain || !is_smooth)
        return fetch_texel(source, ivec2(floor(position)));
    ivec2 p = ivec2(floor(position - 0.5));
    vec2 weight = fract(position - 0.5);
    return mix(mix(fetch_texel(source, p), fetch_texel(source, p + ivec2(1, 0)), weight.x),
               mix(fetch_texel(source, p + ivec2(0, 1)), fetch_texel(source, p + 1), weight.x), weight.y);
}

vec4 composite(vec4 s, vec4 d, float opacity) {
    return is_plain || blend_mode == mode_normal ? s * opacity + d * (1.0 - s.a * opacity) : blend(blend_mode, s, d, opacity);
}

vec4 read_backdrop() {
    if (is_plain || target_flags.x == 0)
        return vec4(0);
    vec4 texel = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0);
    vec3 encoded = mix(1.055 * pow(max(texel.rgb, 0.0), vec3(1.0 / 2.4)) - 0.055, 12.92 * texel.rgb, step(texel.rgb, vec3(0.0031308)));
    return vec4(target_flags.y == 0 ? texel.rgb : encoded, texel.a);
}

void write_result(vec4 color) {
    result = color;
    if (!is_plain && target_flags.z != 0)
        result.rgb = mix(pow((color.rgb + 0.055) / 1.055, vec3(2.4)), color.rgb / 12.92, step(color.rgb, vec3(0.04045)));
}
