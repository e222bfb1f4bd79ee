/// The targets that read one kind of file, and save it again.

#include "fuzz/round_trip.hpp"

#include <terrazzo/format/pipeline.hpp>
#include <terrazzo/grid/space.hpp>
#include <terrazzo/image/codec.hpp>

namespace tz::fuzz {
namespace {

Map wrap_in_map(const std::shared_ptr<const Tileset>& tileset) {
    Map map;
    map.add_tileset(tileset);
    return map;
}

Map wrap_in_map(const std::shared_ptr<const Template>& source) {
    Map map = source->object.tile ? wrap_in_map(source->object.tile.tileset) : Map();
    map.layers.push_back({.content = ObjectLayer({source->object})});
    return map;
}

template <class File, class Load, class Write>
bool read_and_save(std::string_view content, Load load, Write write) {
    const Input input("input", content);
    const Result<std::shared_ptr<const File>> file = (input.loader.*load)(input.path);
    if (!check_result(file))
        return false;
    require(std::ranges::is_sorted(dependencies(**file, FileProperties::Include)), "dependencies are sorted");
    for (const Syntax syntax : {Syntax::Xml, Syntax::Json})
        require_round_trip(input, write(**file, input.path, {.syntax = syntax, .limits = small_limits}), load,
                           [&](const std::shared_ptr<const File>& reloaded) {
                               return test::find_difference(wrap_in_map(*file), wrap_in_map(reloaded));
                           });
    return true;
}

} // namespace

bool read_map(std::string_view content) {
    const Input input = map_input(content);
    const Result<Map> map = input.loader.load_map(input.path);
    if (!check_result(map))
        return false;
    require(check_result(summarize(input.loader, input.path)) || !map.warnings().empty(),
            "a valid map has a summary");
    const CheckReport report =
        check_files(std::array{native_path(input.path)}, input.loader.options(), ProjectSearch::None);
    require(report.json().starts_with('{'), "a check gives a report");
    check_result(map_text(*map, input.path,
                          {.embed_tilesets = true,
                           .detach_templates = true,
                           .resolve_types_and_properties = true,
                           .limits = small_limits}));
    return true;
}

bool read_tileset(std::string_view content) {
    return read_and_save<Tileset>(content, &Loader::load_tileset, tileset_text);
}

bool read_template(std::string_view content) {
    return read_and_save<Template>(content, &Loader::load_template, template_text);
}

bool read_world(std::string_view content) {
    const Input input("input.world", content);
    const Result<World> world = input.loader.load_world(input.path);
    if (!check_result(world))
        return false;
    require(std::isfinite(compute_anchor_box(*world).width), "a world has a finite size");
    require_round_trip(input, world_text(*world, input.path), &Loader::load_world,
                       [&](const World& reloaded) { return reloaded == *world ? "" : "the world"; });
    return true;
}

bool read_project(std::string_view content) {
    const Input input("input.tiled-project", content);
    const auto loaded = input.loader.load_project(input.path);
    if (!check_result(loaded))
        return false;
    const Project& project = **loaded;
    for (const ClassType& type : project.classes)
        require(PropertyView({&type.members}, &project).resolved().size() == type.members.size(),
                "resolving keeps every member");
    require(check_result(generate_header(project)), "every project has a header");
    require_round_trip(input, types_text(project, input.path), &Loader::load_project,
                       [&](const auto& reloaded) {
                           return reloaded->enums != project.enums       ? "the enums"
                                  : reloaded->classes != project.classes ? "the classes"
                                                                         : "";
                       });
    return true;
}

bool read_image(std::string_view content) {
    const Input input("input.tga", content);
    check_result(input.loader.load_tileset(seed_path("measures-input.tsx")));
    const Result<Image> image = decode_image(content, small_limits);
    require(!image || image->size().area() <= small_limits.image_pixels, "an image is within the limit");
    return check_result(image);
}

} // namespace tz::fuzz
