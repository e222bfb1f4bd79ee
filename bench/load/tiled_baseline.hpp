#pragma once

#include <filesystem>
#include <memory>

namespace tz::bench {

/// Tiled's own library, with its plugins for JSON. There can be one at a time.
class TiledBaseline {
public:
    TiledBaseline();
    ~TiledBaseline();

    /// Loads a map and frees it. False if libtiled cannot read it.
    bool load(const std::filesystem::path& path) const;
    /// libtiled keeps every template, and the tileset of each, until this call.
    void forget_templates() const;

private:
    struct Qt;
    std::unique_ptr<Qt> qt_;
};

} // namespace tz::bench
