// The blend modes of pixel_rules.hpp. The SDL adapter compiles this file too. `mode` is a mode_* constant.

vec3 hard_light(vec3 s, vec3 d, vec3 test) {
    return mix(1.0 - 2.0 * (1.0 - s) * (1.0 - d), 2.0 * s * d, step(test, vec3(0.5)));
}

vec3 blend_function(int mode, vec3 s, vec3 d) {
    switch (mode) {
    case mode_multiply: return s * d;
    case mode_screen: return s + d - s * d;
    case mode_overlay: return hard_light(s, d, d);
    case mode_darken: return min(s, d);
    case mode_lighten: return max(s, d);
    case mode_color_dodge: return max(min(d / max(1.0 - s, 1e-6), 1.0), step(0.9999, s));
    case mode_color_burn: return min(1.0 - min((1.0 - d) / max(s, 1e-6), 1.0), step(1e-6, s));
    case mode_hard_light: return hard_light(s, d, s);
    case mode_soft_light:
        return d + (2.0 * s - 1.0) * mix(mix(sqrt(d), ((16.0 * d - 12.0) * d + 4.0) * d, step(d, vec3(0.25))) - d,
                                         d * (1.0 - d), step(s, vec3(0.5)));
    case mode_difference: return abs(s - d);
    case mode_exclusion: return s + d - 2.0 * s * d;
    }
    return s;
}

// Returns the source `s` composited over the destination `d`. Both are premultiplied.
vec4 blend(int mode, vec4 s, vec4 d, float opacity) {
    vec4 overlap = vec4(blend_function(mode, s.rgb / max(s.a, 1e-6), d.rgb / max(d.a, 1e-6)), 1);
    vec4 blended = mode == mode_add ? s + d : s * (1.0 - d.a) + d * (1.0 - s.a) + s.a * d.a * overlap;
    return mix(d, min(blended, 1.0), opacity);
}
