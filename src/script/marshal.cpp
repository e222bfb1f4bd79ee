#include "marshal.hpp"

namespace tz::script {

JsValue Marshaller::write(double value) {
    // Integral values also stay floats, so that a property copied by a script keeps its type.
    return {context_, __JS_NewFloat64(context_, value)};
}

void Marshaller::read(const JsValue& from, double& to) {
    if (JS_ToFloat64(context_, &to, from.get()) < 0)
        throw PendingException{};
}

JsValue Marshaller::write(const Bytes& value) {
    return {context_,
            JS_NewArrayBufferCopy(context_, reinterpret_cast<const std::uint8_t*>(value.data.data()),
                                  value.data.size())};
}

void Marshaller::read(const JsValue& from, Bytes& to) {
    if (JS_IsString(from.get()))
        return read(from, to.data);
    std::size_t size = 0;
    const std::uint8_t* bytes = JS_GetArrayBuffer(context_, &size, from.get());
    if (!bytes)
        throw PendingException{};
    to.data.assign(reinterpret_cast<const char*>(bytes), size);
}

void Marshaller::read(const JsValue& from, std::shared_ptr<const std::string>& to) {
    to = std::make_shared<const std::string>(read<Bytes>(from).data);
}

void Marshaller::read(const JsValue& from, std::map<std::string, std::string>& to) {
    for (const auto& [name, value] : from.entries())
        to[name] = value.text();
}

void Marshaller::read(const JsValue& from, WangId& to) {
    for (std::uint32_t wang_index = 0; wang_index < to.size(); ++wang_index)
        to[wang_index] = read<std::uint8_t>(from.at(wang_index));
}

JsValue Marshaller::write(const Properties& properties) {
    JsValue object(context_, JS_NewObjectProto(context_, JS_NULL));
    for (const Property& property : properties)
        object.define(property.name.c_str(), write(property.value));
    return object;
}

void Marshaller::read(const JsValue& from, Properties& to) {
    for (const auto& [name, value] : from.entries())
        to.set(name, read<Value>(value));
}

void Marshaller::read(const JsValue& from, TileList& to) {
    for (Tile& tile : read<std::vector<Tile>>(from))
        to.declare(tile.id) = std::move(tile);
}

JsValue Marshaller::write(const std::shared_ptr<const Tileset>& tileset) {
    if (!tileset)
        return null();
    if (tileset->path.empty() || written_.contains(tileset.get()))
        return write_shared(*tileset);
    JsValue& cached = host_.tilesets_[tileset->path];
    if (cached.absent())
        cached = write_shared(*tileset);
    return cached;
}

JsValue Marshaller::write(const ObjectLayer& layer) {
    JsValue object = write_fields(layer);
    object.define("objects", write_list(layer));
    return object;
}

void Marshaller::read(const JsValue& from, ObjectLayer& to) {
    to = ObjectLayer(read<std::vector<Object>>(from["objects"]));
    read_fields(from, to);
}

JsValue Marshaller::write(const TileLayer& layer) {
    JsValue object = new_object();
    object.define("size", write(layer.size));
    object.define("cells", write(std::make_shared<TileLayer>(layer)));
    object.define("palette", palette_.absent() ? write(std::vector<TileRef>(1)) : palette_);
    return object;
}

void Marshaller::read(const JsValue& from, TileLayer& to) {
    const auto cells = read<std::shared_ptr<TileLayer>>(from["cells"]);
    if (!map_ || !cells)
        throw std::runtime_error("A tile layer needs a map");
    to.size = read<Size>(from["size"]);
    const JsValue palette = from["palette"];
    std::vector<std::optional<Cell>> translated(read<std::uint32_t>(palette["length"]));
    cells->for_each_chunk([&](Point position, Chunk chunk) {
        for (Cell& cell : chunk.cells) {
            std::optional<Cell>& cached = translated.at(cell.index());
            if (!cached)
                cached = map_->cell(read<TileRef>(palette.at(cell.index())));
            cell = cached->with_flips(cell.flips());
        }
        to.write(Chunk::area(position), chunk.cells);
    });
}

JsValue Marshaller::write(const Map& map) {
    JsValue tilesets = write_list(map.tilesets());
    palette_ = write_list(map.palette());
    JsValue object = write_fields(map);
    object.define("tilesets", std::move(tilesets));
    return object;
}

void Marshaller::read(const JsValue& from, Map& to) {
    for (const auto& tileset : read<std::vector<std::shared_ptr<const Tileset>>>(from["tilesets"]))
        if (tileset)
            to.add_tileset(tileset);
    map_ = &to;
    read_fields(from, to);
    map_ = nullptr;
}

} // namespace tz::script
