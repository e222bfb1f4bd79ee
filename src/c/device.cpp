#include "c/drawing.hpp"

#include <terrazzo/c/device.h>

#include <cstddef>

using namespace tz;
using namespace tz::c;

namespace {

static_assert(sizeof(tz_vertex) == sizeof(Vertex) && offsetof(tz_vertex, color) == offsetof(Vertex, color) &&
              offsetof(tz_vertex, u) == offsetof(Vertex, u));

class CallbackDevice final : public RenderDevice {
public:
    explicit CallbackDevice(const tz_device& device) : device_(device) {}

    DeviceFeatures get_features() override {
        const DeviceFeatures defaults;
        tz_device_features features{defaults.max_texture_side, std::to_underlying(defaults.blending),
                                    to_c(defaults.output_scale), false};
        call_if_set(device_.get_features, &features);
        const bool is_scale_valid =
            std::isnormal(features.output_scale.x) && std::isnormal(features.output_scale.y);
        return {features.max_texture_side > 0 ? features.max_texture_side : defaults.max_texture_side,
                is_enumerator(features.blending, TZ_DEVICE_BLENDS_IN_SHADER)
                    ? static_cast<DeviceFeatures::Blending>(features.blending)
                    : defaults.blending,
                features.retains_meshes ? DeviceFeatures::MeshStorage::Retained
                                        : DeviceFeatures::MeshStorage::Immediate,
                is_scale_valid ? from_c(features.output_scale) : defaults.output_scale};
    }

    Result<> create_texture(TextureId id, Size size, Sampling sampling) override {
        return to_result("create_texture", device_.create_texture(device_.user_data, std::to_underlying(id),
                                                                  to_c(size), sampling == Sampling::Smooth));
    }

    void update_texture(TextureId id, Point corner, const Canvas& pixels) override {
        call_if_set(device_.update_texture, std::to_underlying(id), get_area(corner, pixels),
                    get_pixels(pixels));
    }

    void destroy_texture(TextureId id) override {
        call_if_set(device_.destroy_texture, std::to_underlying(id));
    }

    void create_mesh(MeshId id) override { call_if_set(device_.create_mesh, std::to_underlying(id)); }

    void update_mesh(MeshId id, std::span<const Vertex> vertices) override {
        call_if_set(device_.update_mesh, std::to_underlying(id), get_vertices(vertices), vertices.size());
    }

    void destroy_mesh(MeshId id) override { call_if_set(device_.destroy_mesh, std::to_underlying(id)); }

    void draw_mesh(const MeshDraw& draw) override {
        const auto* shader = std::get_if<ShaderBlend>(&draw.blend);
        const BlendFactors factors = shader ? BlendFactors{} : *std::get_if<BlendFactors>(&draw.blend);
        const ShaderBlend blend = shader ? *shader : ShaderBlend{};
        const tz_mesh_draw argument{std::to_underlying(draw.mesh),
                                    std::to_underlying(draw.texture),
                                    get_vertices(draw.vertices),
                                    draw.vertices.size(),
                                    to_c(draw.offset),
                                    to_c(draw.clip),
                                    to_c(draw.area),
                                    std::to_underlying(factors.source_color),
                                    std::to_underlying(factors.destination_color),
                                    std::to_underlying(factors.source_alpha),
                                    std::to_underlying(factors.destination_alpha),
                                    shader != nullptr,
                                    std::to_underlying(blend.mode),
                                    blend.opacity};
        call_if_set(device_.draw_mesh, &argument);
    }

    Result<> read_pixels(const IntRect& area, Canvas& pixels) override {
        if (!device_.read_pixels)
            return RenderDevice::read_pixels(area, pixels);
        if (pixels.size() != area.size())
            pixels = Canvas(area.size());
        return to_result("read_pixels",
                         device_.read_pixels(device_.user_data, to_c(area),
                                             reinterpret_cast<tz_color*>(pixels.pixels().data())));
    }

    void write_pixels(Point corner, const Canvas& pixels) override {
        call_if_set(device_.write_pixels, get_area(corner, pixels), get_pixels(pixels));
    }

private:
    template <class Function, class... Arguments>
    void call_if_set(Function* function, Arguments... arguments) const {
        if (function)
            function(device_.user_data, arguments...);
    }

    static Result<> to_result(const std::string& callback, tz_status status) {
        if (status == TZ_OK)
            return Success{};
        return make_error(ErrorCode::DeviceError,
                          "the " + callback + " callback returned " + get_status_name(status));
    }

    static tz_int_rect get_area(Point corner, const Canvas& pixels) {
        return to_c(pixels.bounds().moved(corner));
    }

    static const tz_color* get_pixels(const Canvas& pixels) {
        return reinterpret_cast<const tz_color*>(pixels.pixels().data());
    }

    static const tz_vertex* get_vertices(std::span<const Vertex> vertices) {
        return reinterpret_cast<const tz_vertex*>(vertices.data());
    }

    tz_device device_;
};

Check validate_device(const tz_device* device) {
    TZ_REQUIRE(device);
    return TZ_CHECK(device->create_texture, device->update_texture, device->destroy_texture,
                    device->draw_mesh, !device->read_pixels || device->write_pixels);
}
} // namespace

tz_renderer* tz_create_mesh_renderer(const tz_device* device, const tz_image_cache* images, tz_error* error) {
    return create<tz_renderer>(validate_device(device), error, [&] {
        return make_renderer_handle<MeshRenderer>(
            tz_renderer::Kind::Mesh, MeshRenderer(std::make_unique<CallbackDevice>(*device), from_c(images)));
    });
}

tz_status tz_renderer_forget_textures(tz_renderer* renderer) {
    return run(TZ_CHECK(renderer, has_kind(renderer, tz_renderer::Kind::Mesh)), [&] {
        const ScopedValue in_use(renderer->is_in_use, true);
        renderer->forget_textures();
    });
}
