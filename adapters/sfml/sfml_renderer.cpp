#include <terrazzo/adapters/sfml.hpp>

#include <SFML/Graphics.hpp>

#include <unordered_map>

namespace tz {
namespace {

sf::Vector2u to_sfml(Size size) {
    return sf::Vector2u(sf::Vector2i(size.width, size.height));
}

IntRect from_sfml(const sf::IntRect& rect) {
    return {rect.position.x, rect.position.y, rect.size.x, rect.size.y};
}

sf::BlendMode to_sfml(const BlendFactors& blend) {
    const auto convert = [](BlendFactor factor) {
        using enum sf::BlendMode::Factor;
        constexpr std::array factors{
            Zero, One, OneMinusSrcColor, OneMinusSrcAlpha, DstColor, OneMinusDstColor, OneMinusDstAlpha};
        return factors[std::to_underlying(factor)];
    };
    constexpr auto add = sf::BlendMode::Equation::Add;
    return {convert(blend.source_color), convert(blend.destination_color), add,
            convert(blend.source_alpha), convert(blend.destination_alpha), add};
}

class SfmlDevice final : public RenderDevice {
public:
    sf::RenderTarget* target;

    explicit SfmlDevice(sf::RenderTarget& initial_target) : target(&initial_target) {}

    DeviceFeatures get_features() override {
        using enum DeviceFeatures::MeshStorage;
        return {.max_texture_side = static_cast<int>(sf::Texture::getMaximumSize()),
                .mesh_storage = sf::VertexBuffer::isAvailable() ? Retained : Immediate};
    }

    Result<> create_texture(TextureId id, Size size, Sampling sampling) override {
        sf::Texture& texture = textures_[id];
        texture.setSmooth(sampling == Sampling::Smooth);
        return resize_texture(texture, to_sfml(size));
    }

    void update_texture(TextureId id, Point corner, const Canvas& pixels) override {
        textures_.at(id).update(&pixels.pixels().data()->r, to_sfml(pixels.size()),
                                to_sfml(Size{corner.x, corner.y}));
    }

    void destroy_texture(TextureId id) override { textures_.erase(id); }

    void update_mesh(MeshId id, std::span<const Vertex> vertices) override {
        triangulate(vertices);
        Mesh& mesh = meshes_[id];
        mesh.is_uploaded = mesh.buffer.create(triangles_.size()) && mesh.buffer.update(triangles_.data());
    }

    void destroy_mesh(MeshId id) override { meshes_.erase(id); }

    void draw_mesh(const MeshDraw& draw) override {
        sf::RenderStates states(to_sfml(std::get<BlendFactors>(draw.blend)));
        states.texture = &textures_.at(draw.texture);
        states.coordinateType = sf::CoordinateType::Normalized;
        states.transform.translate(sf::Vector2f(sf::Vector2<double>(draw.offset.x, draw.offset.y)));
        draw_in_pixels(draw.clip, [&] {
            if (const auto mesh = meshes_.find(draw.mesh); mesh != meshes_.end() && mesh->second.is_uploaded)
                return target->draw(mesh->second.buffer, states);
            triangulate(draw.vertices);
            target->draw(triangles_.data(), triangles_.size(), sf::PrimitiveType::Triangles, states);
        });
    }

    Result<> read_pixels(const IntRect& area, Canvas& pixels) override {
        if (staging_.getSize() != target->getSize())
            if (Result<> resized = resize_texture(staging_, target->getSize()); !resized)
                return resized;
        sf::Image image;
        if (auto* render_texture = dynamic_cast<sf::RenderTexture*>(target)) {
            render_texture->display();
            image = render_texture->getTexture().copyToImage();
        } else if (const auto* window = dynamic_cast<const sf::RenderWindow*>(target)) {
            staging_.update(*window);
            image = staging_.copyToImage();
        } else {
            return RenderDevice::read_pixels(area, pixels);
        }
        const IntRect bounds = get_bounds();
        const auto* source = reinterpret_cast<const Premultiplied*>(image.getPixelsPtr());
        pixels = Canvas(intersection(area, bounds).size());
        for (int y = 0; y < pixels.size().height; ++y)
            std::copy_n(source + std::ptrdiff_t{area.y + y} * bounds.width + area.x, pixels.size().width,
                        &pixels[{0, y}]);
        return Success{};
    }

    void write_pixels(Point corner, const Canvas& pixels) override {
        staging_.update(&pixels.pixels().data()->r, to_sfml(pixels.size()), {});
        sf::Sprite sprite(staging_, {{}, sf::Vector2i(to_sfml(pixels.size()))});
        sprite.setPosition(sf::Vector2f(sf::Vector2i(corner.x, corner.y)));
        draw_in_pixels(get_bounds(), [&] { target->draw(sprite, sf::BlendNone); });
    }

    void reset() override { staging_ = {}; }

private:
    struct Mesh {
        sf::VertexBuffer buffer{sf::PrimitiveType::Triangles, sf::VertexBuffer::Usage::Dynamic};
        bool is_uploaded = false;
    };

    IntRect get_bounds() const { return from_sfml({{}, sf::Vector2i(target->getSize())}); }

    /// An sRGB target encodes what is drawn, so its textures must decode.
    Result<> resize_texture(sf::Texture& texture, sf::Vector2u size) const {
        if (!texture.resize(size, target->isSrgb()))
            return make_error(ErrorCode::DeviceError, "sf::Texture::resize failed");
        return Success{};
    }

    void triangulate(std::span<const Vertex> vertices) {
        triangles_.clear();
        for (std::size_t first = 0; first < vertices.size(); first += 4)
            for (const int corner : quad_triangle_indices) {
                const auto& [x, y, color, u, v] = vertices[first + static_cast<std::size_t>(corner)];
                triangles_.push_back({{x, y}, {color.r, color.g, color.b, color.a}, {u, v}});
            }
    }

    /// Calls `draw()` with a view of the target's pixels, and restores the game's.
    template <class Draw>
    void draw_in_pixels(const IntRect& clip, const Draw& draw) {
        const sf::View game_view = target->getView();
        const IntRect area = intersection(clip, from_sfml(target->getScissor(game_view)));
        if (area.empty())
            return;
        const sf::Vector2f size(target->getSize());
        const auto normalize = [&](int x, int y) {
            return sf::Vector2f(sf::Vector2i(x, y)).componentWiseDiv(size);
        };
        const sf::Vector2f corner = normalize(area.x, area.y);
        sf::View pixel_view(sf::FloatRect({}, size));
        pixel_view.setScissor({corner, normalize(area.right(), area.bottom()) - corner});
        target->setView(pixel_view);
        draw();
        target->setView(game_view);
    }

    std::unordered_map<TextureId, sf::Texture> textures_;
    std::unordered_map<MeshId, Mesh> meshes_;
    std::vector<sf::Vertex> triangles_;
    sf::Texture staging_;
};

} // namespace

View to_view(const sf::View& view, const sf::RenderTarget& target) {
    const IntRect viewport = from_sfml(target.getViewport(view));
    const Vec2 scale{viewport.width / double{view.getSize().x}, viewport.height / double{view.getSize().y}};
    return {Transform::scaling(scale).moved(to_rect(viewport).center()) *
                Transform::rotation(-view.getRotation().asDegrees()) *
                Transform::translation({-view.getCenter().x, -view.getCenter().y}),
            viewport};
}

SfmlRenderer::SfmlRenderer(sf::RenderTarget& target, ImageCache images)
    : MeshRenderer(std::make_unique<SfmlDevice>(target), std::move(images)), is_srgb_(target.isSrgb()) {}

void SfmlRenderer::set_target(sf::RenderTarget& target) {
    auto& sfml_device = static_cast<SfmlDevice&>(device());
    sfml_device.target = &target;
    if (std::exchange(is_srgb_, target.isSrgb()) != target.isSrgb())
        forget_textures();
}

void SfmlRenderer::draw(Scene& scene, const DrawOptions& options) {
    const sf::RenderTarget& target = *static_cast<SfmlDevice&>(device()).target;
    list_.clear();
    scene.draw(list_, to_view(target.getView(), target), options);
    draw(list_);
}

} // namespace tz
