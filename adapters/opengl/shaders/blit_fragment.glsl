flat in vec4 axes, start, tint, flash;
flat in ivec4 source, image;
flat in vec2 settings;

void main() {
    vec2 position = to_matrix(axes) * (get_pixel_center() - start.xy) + start.zw;
    vec4 color = read_image(Source(image, source, tint, flash), position, settings.y > 0.0);
    write_result(composite(color, read_backdrop(), settings.x));
}
