#include "level/snapshot/format_1.hpp"

#include <functional>

namespace tz::level {
namespace {

/// Format 1 stores whole objects, styles and property sets, so each becomes patches that set all its fields.
class Format1Reader {
public:
    explicit Format1Reader(ArchiveReader& reader) : reader_(reader) {}

    LevelDelta read_delta() {
        diff_ = {};
        outline_ = {.is_partial = true};
        reader_.read(outline_.orientation);
        reader_.read(outline_.tile_size);
        reader_.read(layout_.size);
        reader_.read(layout_.infinite);
        diff_.valid_cells = layout_.valid_cells();
        if (reader_.read<bool>())
            diff_.patches.push_back(read_patch<Properties>("properties"));
        read_list([&] { read_layer(); });
        reader_.read(diff_.removed_layers);
        reader_.read(diff_.next_layer_id);
        reader_.read(diff_.next_object_id);

        // An object that moved is listed as removed and as added. Applying the addition replaces it.
        std::ranges::sort(added_ids_);
        std::erase_if(diff_.removed_objects,
                      [&](ObjectId id) { return std::ranges::binary_search(added_ids_, id); });
        added_ids_.clear();
        diff_.tilesets = tilesets_;
        diff_.outline = std::make_shared<const MapOutline>(std::move(outline_));
        reader_.require(is_valid_record(diff_));
        return {.edits = {std::move(diff_)}, .spawns = {reader_.read<SpawnState>()}};
    }

    void read_list(const std::function<void()>& read_item) {
        for (auto count = reader_.read<std::uint64_t>(); count > 0 && !reader_.has_failed(); --count)
            read_item();
    }

private:
    /// Returns the form that `ValueEncoder` gives the corresponding field.
    template <class T>
    Value read_value() {
        if constexpr (std::same_as<T, Vec2>)
            return read_struct<double, double>();
        else if constexpr (std::same_as<T, Size>)
            return read_struct<int, int>();
        else if constexpr (std::same_as<T, Color>)
            return read_struct<int, int, int, int>();
        else if constexpr (std::same_as<T, Text>)
            return read_struct<std::string, std::string, int, Color, int, int, bool, bool, bool, bool, bool,
                               bool>();
        else if constexpr (std::same_as<T, TileRef>)
            return encode_tile(read_tile());
        else if constexpr (requires(T optional) { optional.has_value(); })
            return reader_.read<bool>() ? read_struct<typename T::value_type>() : read_struct<>();
        else if constexpr (std::same_as<T, std::vector<Vec2>>)
            return read_points();
        else
            return {reader_.read<T>()};
    }

    template <class... Types>
    Value read_struct() {
        return {ValueList{read_value<Types>()...}};
    }

    Value read_points() {
        ValueList points;
        read_list([&] { points.push_back(read_value<Vec2>()); });
        return {std::move(points)};
    }

    template <class T>
    Patch read_patch(const char* name) {
        return {name, Patch::Kind::Set, read_value<T>()};
    }

    static Patch make_merge(const char* name, std::vector<Patch> children) {
        return {name, Patch::Kind::Merge, {}, std::move(children)};
    }

    static Value encode_tile(const TileReference& tile) {
        return {
            ValueList{{static_cast<int>(tile.tileset_number)}, {static_cast<int>(tile.id)}, {tile.existed}}};
    }

    /// A tileset is defined where the snapshot first uses it.
    TileReference read_tile() {
        const auto number = reader_.read<std::uint64_t>();
        if (number == 0 || !reader_.require(number <= tilesets_.size() + 1))
            return {};
        if (number > tilesets_.size())
            tilesets_.push_back(
                {{reader_.read<std::string>(), reader_.read<FilePath>(), reader_.read<FilePath>()},
                 TilesetDiff::Origin::Unknown});
        return {static_cast<std::uint32_t>(number), reader_.read<TileId>(), reader_.read<bool>()};
    }

    ObjectDiff read_object() {
        return {.id = reader_.read<ObjectId>(),
                .patches = {read_patch<int>("shape"), read_patch<int>("flips"), read_patch<bool>("visible"),
                            read_patch<std::string>("name"), read_patch<std::string>("class_name"),
                            read_patch<Vec2>("position"), read_patch<Vec2>("size"),
                            read_patch<double>("rotation"), read_patch<double>("opacity"),
                            read_patch<TileRef>("tile"), read_patch<std::vector<Vec2>>("points"),
                            read_patch<std::optional<Text>>("text"), read_patch<Properties>("properties")}};
    }

    Patch read_style() {
        return make_merge("style", {read_patch<bool>("visible"), read_patch<double>("opacity"),
                                    read_patch<Color>("tint"), read_patch<Vec2>("offset"),
                                    read_patch<Vec2>("parallax"), read_patch<int>("blend")});
    }

    Patch read_image_layer() {
        const Value no_declared_size{ValueList{{0}, {0}}};
        const Value image{ValueList{read_value<FilePath>(), read_value<std::optional<std::string>>(),
                                    read_value<Size>(), no_declared_size,
                                    read_value<std::optional<Color>>()}};
        return make_merge(
            "content",
            {{"image", Patch::Kind::Set, image}, read_patch<bool>("repeat_x"), read_patch<bool>("repeat_y")});
    }

    ChunkDiff read_chunk() {
        ChunkDiff chunk{reader_.read<Point>()};
        read_list([&] {
            chunk.runs.push_back(
                {reader_.read<int>(), reader_.read<int>(), read_tile(), reader_.read<Flips>()});
            reader_.require(is_valid_record(chunk.runs.back()));
        });
        reader_.require(is_valid_record(chunk));
        return chunk;
    }

    void read_layer() {
        LayerDiff layer{reader_.read<LayerId>(), reader_.read<std::string>(), reader_.read<LayerKind>(),
                        reader_.read<bool>()};
        if (reader_.read<bool>())
            layer.patches.push_back({"name", Patch::Kind::Set, {layer.name}});
        else if (!layer.is_added)
            outline_.layers.push_back({layer.id, true, layer.kind, layer.name});
        if (reader_.read<bool>()) {
            layer.insertion = {reader_.read<LayerId>(), {reader_.read<LayerId>()}};
            if (layer.insertion->predecessors.front() == LayerId::None)
                layer.insertion->index = 0;
        }
        if (reader_.read<bool>())
            layer.patches.push_back(read_patch<std::string>("class_name"));
        if (reader_.read<bool>())
            layer.patches.push_back(read_style());
        if (reader_.read<bool>())
            layer.patches.push_back(read_patch<Properties>("properties"));
        if (reader_.read<bool>())
            layer.patches.push_back(read_image_layer());
        if (reader_.read<bool>())
            layer.patches.push_back(make_merge("content", {read_patch<int>("draw_order")}));
        if (layer.is_added && layer.kind == LayerKind::Tiles)
            layer.patches.push_back(make_merge(
                "content",
                {{"size", Patch::Kind::Set, {ValueList{{layout_.size.width}, {layout_.size.height}}}}}));
        read_list([&] { layer.chunks.push_back(read_chunk()); });
        read_objects(layer.id);
        if (reader_.require(is_valid_record(layer)) && !layer.empty())
            diff_.layers.push_back(std::move(layer));
    }

    void read_objects(LayerId layer) {
        diff_.removed_objects.append_range(reader_.read<std::vector<ObjectId>>());
        read_list([&] {
            diff_.objects.push_back(
                {.id = reader_.read<ObjectId>(), .patches = {read_patch<Vec2>("position")}});
        });
        read_list([&] { diff_.objects.push_back(read_object()); });
        read_list([&] {
            const int index = reader_.read<int>();
            ObjectDiff& added = diff_.objects.emplace_back(read_object());
            added.is_added = true;
            added.insertion = {layer, {}, index};
            added_ids_.push_back(added.id);
        });
    }

    ArchiveReader& reader_;
    std::vector<TilesetDiff> tilesets_; ///< All maps of a world share one table.
    Layout layout_;
    MapOutline outline_;
    MapDiff diff_;
    std::vector<ObjectId> added_ids_;
};

} // namespace

void read_format_1(ArchiveReader& reader, LevelSnapshot& snapshot) {
    auto map_stem = reader.read<std::string>();
    reader.read(snapshot.seconds);
    snapshot.delta = Format1Reader(reader).read_delta();
    snapshot.delta.identity.path = std::move(map_stem);
    reader.read(snapshot.game_data);
}

void read_format_1(ArchiveReader& reader, WorldSnapshot& snapshot) {
    reader.read(snapshot.seconds);
    Format1Reader records(reader);
    records.read_list([&] {
        WorldMapRecord map{.key = reader.read<WorldMapKey>(), .delta = records.read_delta()};
        map.delta->identity.path = to_path_string(native_path(map.key.path).stem());
        snapshot.maps.push_back(std::move(map));
    });
    reader.read(snapshot.game_data);
}

} // namespace tz::level
