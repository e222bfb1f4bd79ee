#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/image/blit.hpp>

namespace tz {

enum class Edges { Hard, Antialiased };

/// Draws lists into memory, as Tiled would, with the best SIMD instruction set available. Not thread-safe:
/// give each thread its own renderer, on a shared cache.
class TERRAZZO_API CpuRenderer : public RenderSettings {
public:
    Edges edges = Edges::Hard;
    /// If set, the canvas is cleared to this as it is drawn on, which is faster than clearing it first.
    std::optional<Color> clear_color;

    explicit CpuRenderer(ImageCache images = ImageCache());
    CpuRenderer(CpuRenderer&&) noexcept;
    CpuRenderer& operator=(CpuRenderer&&) noexcept;
    ~CpuRenderer();

    /// Draws over the contents of `canvas`, whose top-left pixel is the screen pixel `corner`.
    void draw(const DrawList& list, Canvas& canvas, Point corner = {});

    const ImageCache& images() const { return images_.cache(); }

private:
    struct State;

    FrameImages images_;
    std::unique_ptr<State> state_;
};

} // namespace tz
