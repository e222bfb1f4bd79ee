#include <terrazzo/image/blit.hpp>

#include <map>

class Engine {
public:
    struct Corner {
        tz::Vec2 on_screen;
        tz::Vec2 in_texture; // In texels.
    };

    virtual ~Engine() = default;
    // The pixels are premultiplied. Reads outside the texture must clamp to its edge.
    virtual int make_texture(const tz::Canvas& pixels) = 0;
    virtual void draw_quad(int texture, const std::array<Corner, 4>& corners, float opacity, tz::BlendMode blend,
                           const tz::IntRect& clip) = 0;
};

class EngineRenderer {
public:
    EngineRenderer(Engine& engine, tz::ImageCache images) : engine_(engine), images_(std::move(images)) {}

    void draw(const tz::DrawList& list) {
        images_.begin_frame();
        for (const tz::DrawCommand& command : list)
            tz::for_each_blit(command, images_, tz::Sampling::Nearest, [&](const tz::Blit& blit) {
                if (blit.bounds().overlaps(tz::to_rect(command.clip)))
                    engine_.draw_quad(texture_for(blit), corners_of(blit), blit.paint.opacity, blit.paint.blend,
                                      command.clip);
            });
    }

private:
    static std::array<Engine::Corner, 4> corners_of(const tz::Blit& blit) {
        const tz::Transform to_texture = blit.sampler().to_source;
        std::array<Engine::Corner, 4> corners;
        std::ranges::transform(blit.corners(), corners.begin(),
                               [&](tz::Vec2 at) { return Engine::Corner{at, to_texture(at)}; });
        return corners;
    }

    int texture_for(const tz::Blit& blit) {
        const auto [x, y, width, height] = blit.source;
        const tz::Color t = blit.paint.tint;
        const tz::Color f = blit.paint.flash;
        const auto [known, is_new] =
            textures_.try_emplace({blit.image, {x, y, width, height, t.r, t.g, t.b, t.a, f.r, f.g, f.b, f.a}});
        if (is_new) {
            tz::Canvas tile({width, height});
            for (int row = 0; row < height; ++row)
                std::copy_n(&(*blit.image)[{x, y + row}], width, &tile[{0, row}]);
            tz::shade(tile, t, f);
            known->second = engine_.make_texture(tile);
        }
        return known->second;
    }

    Engine& engine_;
    tz::FrameImages images_;
    std::map<std::pair<std::shared_ptr<const tz::Canvas>, std::array<int, 12>>, int> textures_;
};
