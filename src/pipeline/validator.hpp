#pragma once

#include "format/interface/reader.hpp"
#include "pipeline/check_rules.hpp"
#include "pipeline/file_checks.hpp"

namespace tz::pipeline {

using format::FileRole;
using format::Node;
using format::Reader;

/// Validates one file while it is read.
class Validator final : public format::ReadObserver {
public:
    explicit Validator(FileChecks& file_checks) : file_checks_(file_checks) {}

    /// Adds the findings that need the complete map.
    void finish_map(const Map& map);
    const std::vector<Finding>& findings() const { return findings_; }
    /// The Tiled files that this one refers to, and that exist.
    const std::vector<std::string>& referenced() const { return referenced_; }

    void on_path(Reader& in, Node field, const std::string& path, FileRole role) override;
    void on_image(Reader& in, Node node, const ImageRef& image) override;
    void on_properties(Reader& in, Node node, const Properties& own_properties, std::string_view class_name,
                       ClassUse use) override;
    void on_tileset(Reader& in, Node node, const Tileset& tileset) override;
    void on_layer(Reader& in, Node node, const Layer& layer) override;
    void on_object(Reader& in, Node node, const Object& object) override;

    void on_tile(Reader& in, Node node, const Tileset& tileset, const Tile& tile) override;
    void on_id_counters(Reader& in, Node root) override;

private:
    struct ObjectReference {
        ObjectId id;
        Finding finding; ///< Its message names the property.
    };

    void report(Reader& in, Node node, const CheckRule& rule, std::string message);
    void check_inside_project(Reader& in, Node field, const std::string& path);
    void check_class_name(Reader& in, Node node, std::string_view class_name);
    void check_property_spelling(Reader& in, Node node, const Property& property,
                                 const Properties& own_properties, const ClassType* type);
    void check_value(Reader& in, Node where, const std::string& name, const Value& value,
                     const Value* default_value, bool in_map);

    FileChecks& file_checks_;
    std::vector<Finding> findings_;
    std::vector<std::string> referenced_;
    std::unordered_set<LayerId> layer_ids_;
    std::unordered_map<ObjectId, int> object_count_by_id_;
    std::unordered_set<const Tileset*> object_tilesets_;
    std::vector<ObjectReference> object_references_;
    /// Each entry has the finding to report if the tileset is unused.
    std::vector<std::pair<const Tileset*, Finding>> tilesets_;
};

} // namespace tz::pipeline
