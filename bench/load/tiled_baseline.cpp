#include "tiled_baseline.hpp"

#include <QGuiApplication>
#include <libtiled/map.h>
#include <libtiled/mapformat.h>
#include <libtiled/mapreader.h>
#include <libtiled/pluginmanager.h>
#include <libtiled/templatemanager.h>

#include <array>

namespace tz::bench {

struct TiledBaseline::Qt {
    int argc = 1;
    std::string name = "bench_load";
    std::array<char*, 2> argv{name.data(), nullptr};
    QGuiApplication application{argc, argv.data()};
    Tiled::MapFormat* json = nullptr;
};

TiledBaseline::TiledBaseline() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    qt_ = std::make_unique<Qt>();
    Tiled::PluginManager::instance()->loadPlugins();
    qt_->json = Tiled::findFileFormat<Tiled::MapFormat>(QStringLiteral("json"));
}

TiledBaseline::~TiledBaseline() = default;

bool TiledBaseline::load(const std::filesystem::path& path) const {
    const QString name = QString::fromStdString(path.string());
    if (path.extension() == ".tmx")
        return Tiled::MapReader().readMap(name) != nullptr;
    return qt_->json && qt_->json->read(name) != nullptr;
}

void TiledBaseline::forget_templates() const {
    Tiled::TemplateManager::deleteInstance();
    Tiled::TemplateManager::instance();
}

} // namespace tz::bench
