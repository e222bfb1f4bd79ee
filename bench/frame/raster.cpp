// frame.raster: a 1920×1080 view scrolls across the middle of each XML map that is at least that large. A
// frame clears the target and draws the tile and image layers on one thread, here and with libtiled's
// renderer on a premultiplied QImage; the better of two runs over uncached areas, in processor time.
// frame.raster_zoomed is the same at a zoom of 1.5 with smoothing.

#include "frame.hpp"
#include "game_maps.hpp"

#include <terrazzo/grid/bounds.hpp>
#include <terrazzo/image.hpp>

#include <QGuiApplication>
#include <QPainter>
#include <libtiled/imagelayer.h>
#include <libtiled/map.h>
#include <libtiled/mapreader.h>
#include <libtiled/maprenderer.h>
#include <libtiled/tilelayer.h>

#include <cstdio>

namespace tz::bench {
namespace {

/// The least of two means. `make_drawer` returns a function of a camera, without cached state.
template <class MakeDrawer>
double measure_frame_seconds(const IntRect& area, double zoom, int frame_count,
                             const MakeDrawer& make_drawer) {
    double best = HUGE_VAL;
    for (int run = 0; run < 2; ++run) {
        auto draw = make_drawer();
        const auto scroll = [&](int first, int end) {
            for (int frame = first; frame < end; ++frame)
                draw(make_scrolling_camera(area, zoom, frame * scroll_frame_count / frame_count));
        };
        scroll(frame_count == scroll_frame_count ? -warm_up_frame_count : -1, 0);
        best = std::min(best, measure_cpu_seconds([&] { scroll(0, frame_count); }));
    }
    return best / frame_count;
}

double measure_terrazzo(Map map, double zoom) {
    for_each_layer(map.layers,
                   [](Layer& layer, const LayerStyle&) { layer.style.visible &= !layer.objects(); });
    Scene scene(map);
    const ImageCache images;
    Canvas canvas(screen);
    return measure_frame_seconds(picture_bounds(map), zoom, scroll_frame_count, [&] {
        CpuRenderer renderer(images);
        renderer.sampling = Sampling::Smooth;
        renderer.clear_color = transparent;
        return [&, renderer = std::move(renderer)](const Camera& camera) mutable {
            renderer.draw(scene.frame(camera, {.background = false, .parallax = false}), canvas);
        };
    });
}

double measure_libtiled(const Tiled::Map& map, const IntRect& area, double zoom) {
    const std::unique_ptr<Tiled::MapRenderer> renderer = Tiled::MapRenderer::create(&map);
    QImage image(screen.width, screen.height, QImage::Format_ARGB32_Premultiplied);
    const auto draw = [&](const Camera& camera) {
        image.fill(Qt::transparent);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::SmoothPixmapTransform, zoom != 1);
        const Rect view = camera.view().visible_area();
        for (const Tiled::Layer* layer : map.allLayers()) {
            if (layer->isHidden())
                continue;
            const QRectF exposed =
                QRectF(view.x, view.y, view.width, view.height).translated(-layer->totalOffset());
            painter.setTransform(QTransform::fromScale(zoom, zoom).translate(-exposed.x(), -exposed.y()));
            painter.setOpacity(layer->effectiveOpacity());
            if (layer->isTileLayer())
                renderer->drawTileLayer(&painter, static_cast<const Tiled::TileLayer*>(layer), exposed);
            else if (layer->isImageLayer())
                renderer->drawImageLayer(&painter, static_cast<const Tiled::ImageLayer*>(layer), exposed);
        }
    };
    // libtiled keeps nothing between frames, so every fifth one of the same path is enough.
    return measure_frame_seconds(area, zoom, scroll_frame_count / 5, [&] { return draw; });
}

} // namespace

void measure_raster(const Arguments& arguments) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    int no_arguments = 0;
    const QGuiApplication qt(no_arguments, nullptr);

    std::vector<double> unzoomed;
    std::vector<double> zoomed;
    for (const Map& map : load_matching_maps(arguments, 16, is_large_xml_map)) {
        const std::unique_ptr<Tiled::Map> baseline =
            Tiled::MapReader().readMap(QString::fromStdString(map.path));
        if (!baseline)
            continue;
        const double terrazzo = measure_terrazzo(map, 1);
        unzoomed.push_back(measure_libtiled(*baseline, picture_bounds(map), 1) / terrazzo);
        zoomed.push_back(measure_libtiled(*baseline, picture_bounds(map), 1.5) / measure_terrazzo(map, 1.5));
        if (arguments.verbose)
            std::fprintf(stderr, "%6.2f ms %5.1fx, zoomed %5.1fx  %s\n", 1e3 * terrazzo, unzoomed.back(),
                         zoomed.back(), map.path.c_str());
    }
    report("frame.raster", geometric_mean(unzoomed));
    report("frame.raster_zoomed", geometric_mean(zoomed));
}

} // namespace tz::bench
