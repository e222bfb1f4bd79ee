#include "batch.hpp"
#include "render_filter.hpp"
#include "report.hpp"

#include <terrazzo/image.hpp>

#include <CLI/CLI.hpp>

#include <atomic>
#include <csignal>
#include <deque>
#include <ranges>

namespace tz::cli {
namespace {

std::atomic<bool> is_interrupted = false;

struct RenderArguments {
    Batch batch;
    InputOptions input_options;
    double scale = 1;
    int tile_size = 0;
    int max_side = 0;
    std::vector<int> region;
    bool anti_aliasing = false;
    bool no_smoothing = false;
    bool hide_shapes = false;
    bool colliders = false;
    std::vector<std::string> solid_layers;
    RenderFilter filter;
    int start_ms = 0;
    int frames = 0;
    int frame_ms = 100;
};

bool is_world(const FileJob& job) {
    return CLI::detail::to_lower(to_path_string(job.input)).ends_with(".world");
}

/// A world's unreadable maps are reported and skipped, as in Tiled.
std::optional<Picture> load_picture(const RenderArguments& arguments, const FileJob& job,
                                    std::deque<Map>& maps) {
    const Loader& loader = job.loader;
    const std::string input = to_path_string(job.input);
    const auto load = [&](const std::string& path) -> const Map* {
        Result<Map> map = loader.load_map(native_path(path));
        if (!report_result(map))
            return nullptr;
        arguments.filter.apply_to(*map);
        return &maps.emplace_back(std::move(*map));
    };
    if (!is_world(job)) {
        const Map* map = load(input);
        return map ? std::optional(Picture(*map)) : std::nullopt;
    }
    const Result<World> world = loader.load_world(job.input);
    if (!report_result(world))
        return std::nullopt;
    std::vector<PlacedMap> placed;
    for (const WorldMap& entry : world->maps)
        if (const Map* map = load(entry.path))
            placed.push_back({map, to_vec2(entry.area.position())});
    if (placed.empty()) {
        report(make_error(ErrorCode::ReadFailed, "the world has no map that can be read", {input}));
        return std::nullopt;
    }
    return Picture(std::move(placed));
}

Vec2 compute_scale(const RenderArguments& arguments, const Picture& picture, const Map* single_map) {
    if (arguments.max_side > 0) {
        const double scale = std::min(1.0, static_cast<double>(arguments.max_side) /
                                               std::max({1, picture.area.width, picture.area.height}));
        return {scale, scale};
    }
    if (arguments.tile_size > 0 && single_map && !single_map->layout.tile_size.empty()) {
        const Vec2 tile = to_vec2(single_map->layout.tile_size);
        return {arguments.tile_size / tile.x, arguments.tile_size / tile.y};
    }
    return {arguments.scale, arguments.scale};
}

void warn_of_unknown_layers(const RenderArguments& arguments, const FileJob& job,
                            const std::deque<Map>& maps) {
    const auto check = [&](const std::vector<std::string>& names, const auto& has) {
        for (const std::string& name : names)
            if (std::ranges::none_of(maps, [&](const Map& map) { return has(map, name); }))
                report(make_warning(ErrorCode::NotFound, "no layer is named \"" + name + '"',
                                    {to_path_string(job.input)}));
    };
    check(arguments.filter.layers.hide, has_layer_named);
    check(arguments.filter.layers.show, has_layer_named);
    check(arguments.solid_layers,
          [](const Map& map, const std::string& name) { return map.find_layer(name) != nullptr; });
}

CollisionOptions make_collision_options(const RenderArguments& arguments) {
    CollisionOptions options;
    for (const std::string& name : arguments.solid_layers)
        for (const Solids solids : {Solids::EveryCell, Solids::Objects})
            options.rules.push_back({{name}, solids});
    return options;
}

std::filesystem::path get_frame_path(const std::filesystem::path& output, int frame) {
    return output.parent_path() / ((output.stem() += std::to_string(frame)) += output.extension());
}

/// Appends the paths of the written images to `outputs`.
bool render_job(const RenderArguments& arguments, const FileJob& job, const Batch::SetProgress& set_progress,
                std::vector<std::filesystem::path>& outputs) {
    const Loader& loader = job.loader;
    std::deque<Map> maps;
    std::optional<Picture> picture = load_picture(arguments, job, maps);
    if (!picture)
        return false;
    warn_of_unknown_layers(arguments, job, maps);
    if (const std::vector<int>& region = arguments.region; !region.empty())
        picture->area = {region[0], region[1], region[2], region[3]};
    picture->scale = compute_scale(arguments, *picture, is_world(job) ? nullptr : &maps.front());
    picture->sampling = arguments.no_smoothing ? Sampling::Nearest : Sampling::Smooth;
    picture->edges = arguments.anti_aliasing ? Edges::Antialiased : Edges::Hard;
    picture->options.objects = arguments.hide_shapes ? ObjectKinds::Tiles : ObjectKinds::All;
    if (arguments.colliders || !arguments.solid_layers.empty())
        overlay_colliders(*picture, make_collision_options(arguments));

    const ImageCache images(loader.options());
    const std::filesystem::path& output = job.output;
    std::vector<std::string> input_files;
    for (const Map& map : maps)
        input_files.append_range(find_all_dependencies(loader, map));
    const int count = std::max(1, arguments.frames);
    for (int frame = 0; frame < count; ++frame) {
        picture->time =
            std::chrono::milliseconds(arguments.start_ms + std::int64_t{frame} * arguments.frame_ms);
        picture->progress = [&](double fraction) {
            set_progress((frame + fraction) / count);
            return !is_interrupted;
        };
        const std::filesystem::path file = arguments.frames > 0 ? get_frame_path(output, frame) : output;
        const Result<> allowed = arguments.input_options.check_output(file, input_files);
        const Result<> saved = allowed ? picture->save(file, images) : allowed;
        if (!report_result(saved))
            return false;
        outputs.push_back(file);
    }
    return true;
}

ExitStatus render(const RenderArguments& arguments) {
    if (!arguments.batch.check_usage())
        return ExitStatus::BadUsage;
    const auto jobs = arguments.batch.plan_jobs(arguments.input_options,
                                                [](const std::filesystem::path&) { return ".png"; });
    if (!jobs)
        return ExitStatus::BadInput;
    // The save must unwind to remove its temporary file.
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int) { is_interrupted = true; });
    std::vector<std::vector<std::filesystem::path>> outputs(jobs->size());
    const auto run_job = [&](std::size_t index, const Batch::SetProgress& set_progress) {
        return !is_interrupted && render_job(arguments, (*jobs)[index], set_progress, outputs[index]);
    };
    return arguments.batch.run_jobs("Rendering", jobs->size(), run_job) &&
                   arguments.batch.write_depfile(arguments.input_options,
                                                 outputs | std::views::join | std::ranges::to<std::vector>())
               ? ExitStatus::Success
               : ExitStatus::BadInput;
}

void add_filter_options(CLI::App& parser, RenderFilter& filter) {
    const auto add_names = [&](const char* option, std::vector<std::string>& names, const char* help) {
        parser.add_option(option, names, help)->type_name("NAME")->allow_extra_args(false);
    };
    add_names("--hide-layer", filter.layers.hide, "Omit layers and groups of this name; may be repeated");
    add_names("--show-layer", filter.layers.show,
              "Draw only layers and groups of this name; may be repeated");
    add_names("--hide-object", filter.objects.hide, "Omit objects of this name; may be repeated");
    add_names("--show-object", filter.objects.show, "Draw only objects of this name; may be repeated");
    parser.add_flag("--ignore-visibility", filter.ignore_visibility, "Draw hidden layers too");
    parser.add_flag("--hide-tile-layers", filter.hide_tile_layers, "Omit tile layers");
    parser.add_flag("--hide-object-layers", filter.hide_object_layers, "Omit object layers");
    parser.add_flag("--hide-image-layers", filter.hide_image_layers, "Omit image layers");
}

} // namespace

Command add_render_command(CLI::App& app) {
    const auto arguments = std::make_shared<RenderArguments>();
    CLI::App& parser =
        *app.add_subcommand("render", "Draw a map or a world as Tiled does, to PNG, JPEG, WebP or BMP");
    parser.footer("Example:\n  terrazzo render --scale 2 --no-smoothing level.tmx level.png");
    arguments->batch.add_to(parser, "A map or a .world, and the image, whose extension selects its format");

    const CLI::Validator positive(
        [](const std::string& text) {
            return std::strtod(text.c_str(), nullptr) > 0 ? "" : "must be above 0";
        },
        "");
    const CLI::Validator non_negative = CLI::Range(0, max_coordinate).description("");
    parser.add_option("-s,--scale", arguments->scale, "Scale by this factor")->check(positive);
    parser
        .add_option("-t,--tilesize", arguments->tile_size,
                    "Scale a map's tiles to this many pixels; overrides --scale")
        ->check(positive);
    parser.add_option("--size", arguments->max_side, "Shrink to fit a square of this side; overrides both")
        ->check(positive);
    parser
        .add_option("--region", arguments->region,
                    "Draw only this rectangle, in the map's pixels before scaling")
        ->type_name("X,Y,W,H")
        ->delimiter(',')
        ->type_size(4)
        ->expected(1)
        ->allow_extra_args(false)
        ->check(CLI::Range(-max_coordinate, max_coordinate).description(""));
    parser.add_flag("-a,--anti-aliasing", arguments->anti_aliasing, "Antialias the edges of images");
    parser.add_flag("--no-smoothing", arguments->no_smoothing,
                    "Scale and rotate with nearest-neighbor sampling");
    parser.add_flag("--hide-shapes", arguments->hide_shapes, "Draw no objects but tile objects");
    parser.add_flag("--colliders", arguments->colliders,
                    "Draw the merged outlines of the tiles' colliders on top");
    parser
        .add_option("--solid-layer", arguments->solid_layers,
                    "Also outline every cell or object of this layer; may be repeated")
        ->type_name("NAME")
        ->allow_extra_args(false);
    add_filter_options(parser, arguments->filter);
    arguments->input_options.add_allow_missing(
        parser, "Continue without tilesets and templates that cannot be loaded");
    arguments->input_options.add_to(parser);
    parser.add_option("--advance-animations", arguments->start_ms, "Draw animations at this time")
        ->type_name("MS")
        ->check(non_negative);
    parser.add_option("--frames", arguments->frames, "Write this many images, numbered from 0")
        ->check(non_negative);
    parser.add_option("--frame-duration", arguments->frame_ms, "The time between frames (100)")
        ->type_name("MS")
        ->check(non_negative);
    parser.set_version_flag("-v,--version", "terrazzo " TERRAZZO_VERSION);
    return {&parser, [arguments] { return render(*arguments); }};
}

} // namespace tz::cli
