#include "command.hpp"
#include "input_options.hpp"
#include "report.hpp"

#include <terrazzo/image/codec.hpp>
#include <terrazzo/image/picture.hpp>

#include <CLI/CLI.hpp>

#include <format>

namespace tz::cli {
namespace {

constexpr const char* default_config = "terrazzo-check.json";

struct CheckArguments {
    std::vector<std::string> paths;
    std::string format = "text";
    std::string config;
    std::string baseline;
    bool strict = false;
    InputOptions input_options;
};

/// Reports a map whose picture `render` rejects at scale 1.
void check_picture_size(const Map& map, std::vector<Finding>& findings) {
    const Size size = Picture(map).size();
    const bool is_too_large =
        std::max(size.width, size.height) > Picture::max_side || size.area() > Picture::max_pixels;
    if (!size.empty() && !is_too_large)
        return;
    const std::string message =
        std::format("cannot render the map: its picture of {}x{} pixels {}", size.width, size.height,
                    size.empty() ? "is empty" : "exceeds the size limit; use --scale or --region");
    findings.push_back({make_warning(ErrorCode::InvalidValue, message, {map.path}), "undrawable-map"});
}

/// Rasterizes each text object, which fails without a font or the text part. Each cause is reported once.
void check_text_objects(const Map& map, const LoadOptions& options, std::vector<Finding>& findings) {
    const ImageCache images(options);
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
        if (!layer.objects())
            return;
        for (const Object& object : *layer.objects()) {
            if (!object.text)
                continue;
            images.text({object.text.get(), object.size}, 1);
            const std::string location = std::format("object {}", std::to_underlying(object.id));
            std::ranges::transform(
                images.take_warnings(), std::back_inserter(findings), [&](const Diagnostic& warning) {
                    return Finding{make_warning(warning.code, warning.message, {map.path, 0, location}),
                                   "undrawable-text"};
                });
        }
    });
}

ExitStatus run_check(const CheckArguments& arguments) {
    const auto options = arguments.input_options.load_options({});
    if (!options)
        return ExitStatus::BadInput;
    std::vector<std::filesystem::path> paths;
    std::ranges::transform(arguments.paths, std::back_inserter(paths), native_path);
    const auto check_image = [&](std::string_view bytes) {
        return decode_image(bytes, options->limits).transform([](const Image&) { return Success{}; });
    };
    const auto check_map = [&](const Map& map) {
        std::vector<Finding> findings;
        check_picture_size(map, findings);
        check_text_objects(map, *options, findings);
        return findings;
    };
    CheckReport result =
        check_files(paths, *options, arguments.input_options.search(), check_image, check_map);
    if (result.files.empty() && result.findings.empty())
        result.findings.push_back(
            {make_error(ErrorCode::NotFound, "no Tiled files were found", {arguments.paths.front()})});
    std::ranges::for_each(result.projects, report_project);
    std::error_code ignored_error;
    const std::string config =
        arguments.config.empty() && std::filesystem::exists(default_config, ignored_error) ? default_config
                                                                                           : arguments.config;
    if ((!config.empty() && !report_result(result.apply_config(native_path(config)))) ||
        (!arguments.baseline.empty() &&
         !report_result(result.apply_baseline(native_path(arguments.baseline)))))
        return ExitStatus::BadUsage;
    const bool printed = print(arguments.format == "json"    ? result.json()
                               : arguments.format == "sarif" ? result.sarif()
                                                             : result.text());
    const std::size_t error_count = result.count_findings(Severity::Error);
    const std::size_t warning_count = result.count_findings(Severity::Warning);
    std::fprintf(stderr, "Files checked: %zu. Errors: %zu. Warnings: %zu.\n", result.files.size(),
                 error_count, warning_count);
    return printed && error_count == 0 && (!arguments.strict || warning_count == 0) ? ExitStatus::Success
                                                                                    : ExitStatus::BadInput;
}

} // namespace

Command add_check_command(CLI::App& app) {
    const auto arguments = std::make_shared<CheckArguments>();
    CLI::App* command = app.add_subcommand("check", "Find missing files and invalid data");
    command->add_option("PATH", arguments->paths, "Files, directories, worlds or projects")->required();
    command->add_option("--format", arguments->format, "The output format")
        ->check(CLI::IsMember({"text", "json", "sarif"}));
    command->add_flag_callback(
        "--json", [arguments] { arguments->format = "json"; }, "The same as --format json");
    command->add_flag("--strict", arguments->strict, "Also fail on warnings");
    command
        ->add_option("--config", arguments->config,
                     "Severities and ignored paths; by default terrazzo-check.json, if it exists")
        ->type_name("FILE");
    command
        ->add_option("--baseline", arguments->baseline, "Accept the findings in this earlier --json output")
        ->type_name("FILE");
    arguments->input_options.add_to(*command);
    command->footer("Exits with 1 if it finds an error.\nExample: terrazzo check assets/maps");
    return {command, [arguments] { return run_check(*arguments); }};
}

} // namespace tz::cli
