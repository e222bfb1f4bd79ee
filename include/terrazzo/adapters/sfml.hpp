#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/draw/scene.hpp>
#include <terrazzo/image/mesh_renderer.hpp>

namespace sf {
class RenderTarget;
class View;
} // namespace sf

namespace tz {

/// Returns the view in which `target` draws with `view`, including its viewport.
TERRAZZO_API View to_view(const sf::View& view, const sf::RenderTarget& target);

/// Draws on an SFML 3 window or render texture, in order with its own calls and within the scissor rectangle
/// of its current view. Lists are in the pixels of the target, which must outlive its use.
class TERRAZZO_API SfmlRenderer : public MeshRenderer {
public:
    explicit SfmlRenderer(sf::RenderTarget& target, ImageCache images = ImageCache());

    void set_target(sf::RenderTarget& target);

    using MeshRenderer::draw;
    /// Draws with the target's current view.
    void draw(Scene& scene, const DrawOptions& options = {});

private:
    DrawList list_;
    bool is_srgb_;
};

} // namespace tz
