#include "batch.hpp"
#include "report.hpp"

#include <CLI/CLI.hpp>

#include <ranges>

#ifdef TERRAZZO_HAS_SCRIPT
#include "scripting.hpp"

#include <terrazzo/script/conversion.hpp>
#endif

namespace tz::cli {
namespace {

constexpr std::string_view standard_output = "-";

struct ConvertArguments {
    Batch batch;
    std::string encoding;
    std::vector<std::string> extensions;
    std::string format;
    SaveOptions save;
    InputOptions input_options;
};

const std::map<std::string, Encoding>& get_encodings_by_name() {
    static const std::map<std::string, Encoding> encodings{{"csv", Encoding::Csv},
                                                           {"base64", Encoding::Base64},
                                                           {"gzip", Encoding::Gzip},
                                                           {"zlib", Encoding::Zlib},
                                                           {"zstd", Encoding::Zstd}};
    return encodings;
}

/// Returns the extensions that are files, and the scripts under those that are directories.
std::vector<std::string> list_script_files(const std::vector<std::string>& extensions) {
    std::vector<std::string> paths = extensions;
    for (const std::string& extension : extensions) {
        std::error_code error;
        for (std::filesystem::recursive_directory_iterator entry(native_path(extension), error);
             !error && entry != end(entry); entry.increment(error))
            if (entry->path().extension() == ".js" || entry->path().extension() == ".mjs")
                paths.push_back(to_path_string(entry->path()));
    }
    return paths;
}

/// Keeps the kind of file that the extension of `input` implies, and changes its syntax.
std::string get_output_extension(const std::filesystem::path& input, std::optional<Syntax> syntax) {
    std::string extension = CLI::detail::to_lower(to_path_string(input.extension()));
    if (!syntax)
        return extension;
    if (syntax >= Syntax::Lua)
        return syntax == Syntax::Lua ? ".lua" : ".csv";
    if (extension == ".tsx" || extension == ".tsj")
        return syntax == Syntax::Xml ? ".tsx" : ".tsj";
    if (extension == ".tx" || extension == ".tj")
        return syntax == Syntax::Xml ? ".tx" : ".tj";
    return syntax == Syntax::Xml ? ".tmx" : ".tmj";
}

bool convert_to_standard_output(const FileJob& job, const SaveOptions& options) {
    // This name selects the input's own format, and makes paths relative to the working directory.
    const Result<std::string> text = convert_to_text(
        job.loader, job.input, std::filesystem::path("stdout") += job.input.extension(), options);
    return report_result(text) && print(*text);
}

bool convert_job(const FileJob& job, const ConvertArguments& arguments) {
#ifdef TERRAZZO_HAS_SCRIPT
    if (!arguments.extensions.empty()) {
        // As with Tiled's command line, each file is converted by a new engine.
        Result<ScriptEngine> engine = start_engine(job.loader.options(), arguments.extensions, {}, stderr);
        // `find_batch_extension` has reported the warnings of a batch.
        const bool has_started = (engine && arguments.batch.has_output_directory()) || report_result(engine);
        return has_started &&
               report_result(convert_with_scripts(*engine, job.loader,
                                                  {job.input, job.output, arguments.format, arguments.save}));
    }
#endif
    return job.output == standard_output
               ? convert_to_standard_output(job, arguments.save)
               : report_result(convert_file(job.loader, job.input, job.output, arguments.save));
}

#ifdef TERRAZZO_HAS_SCRIPT
/// Returns the file extension of the script's format that `--format` names, or "" for a built-in format.
Result<std::string> find_batch_extension(const ConvertArguments& arguments) {
    Result<ScriptEngine> engine = start_engine({}, arguments.extensions, {}, stderr);
    if (!engine)
        return engine.error();
    std::string names;
    for (const ScriptFormat& format : engine->formats()) {
        if (!format.can_write)
            continue;
        if (CLI::detail::to_lower(format.name) == CLI::detail::to_lower(arguments.format))
            return {'.' + format.extension.substr(0, format.extension.find(' ')), engine.warnings()};
        names += format.name + ", ";
    }
    if (find_syntax(arguments.format))
        return {std::string(), engine.warnings()};
    std::ranges::for_each(engine.warnings(), report);
    return make_error(ErrorCode::InvalidArgument,
                      "--extension with --output-dir needs a --format: " + names + "tmx, json, lua or csv");
}
#endif

ExitStatus report_bad_usage(std::string message) {
    report(make_error(ErrorCode::InvalidArgument, std::move(message)));
    return ExitStatus::BadUsage;
}

ExitStatus run_convert(ConvertArguments& arguments) {
    const Batch& batch = arguments.batch;
    if (!batch.check_usage())
        return ExitStatus::BadUsage;
    if (arguments.extensions.empty() && !arguments.format.empty()) {
        arguments.save.syntax = find_syntax(arguments.format);
        if (!arguments.save.syntax)
            return report_bad_usage(
                "--format is \"" + arguments.format +
                "\", expected tmx, tsx, tx, json, lua, csv or the format of an --extension");
    }
    if (!arguments.encoding.empty())
        arguments.save.encoding = get_encodings_by_name().at(arguments.encoding);
    std::string script_extension;
#ifdef TERRAZZO_HAS_SCRIPT
    if (!arguments.extensions.empty() && batch.has_output_directory()) {
        const Result<std::string> extension = find_batch_extension(arguments);
        if (!report_result(extension))
            return extension.error().code == ErrorCode::InvalidArgument ? ExitStatus::BadUsage
                                                                        : ExitStatus::BadInput;
        script_extension = *extension;
    }
#endif
    const auto jobs = batch.plan_jobs(arguments.input_options, [&](const std::filesystem::path& input) {
        return script_extension.empty() ? get_output_extension(input, find_syntax(arguments.format))
                                        : script_extension;
    });
    if (!jobs)
        return ExitStatus::BadInput;
    if (jobs->empty())
        return ExitStatus::Success;
    const FileJob& first = jobs->front();
    if (!arguments.extensions.empty() && first.output == standard_output)
        return report_bad_usage("--extension needs an output file, not standard output");
    const std::vector<std::string> script_files = list_script_files(arguments.extensions);
    const auto run_job = [&](std::size_t index, const Batch::SetProgress&) {
        const FileJob& job = (*jobs)[index];
        // `plan_jobs` has checked the outputs of a batch against everything but the scripts.
        return report_result(batch.has_output_directory() ? check_output_path(job.output, script_files)
                                                          : arguments.input_options.check_output(
                                                                job.output, script_files, job.input)) &&
               convert_job(job, arguments);
    };
    const bool succeeded =
        batch.run_jobs("Converting", jobs->size(), run_job) &&
        batch.write_depfile(arguments.input_options,
                            *jobs | std::views::transform(&FileJob::output) | std::ranges::to<std::vector>(),
                            script_files);
    return succeeded ? ExitStatus::Success : ExitStatus::BadInput;
}

} // namespace

Command add_convert_command(CLI::App& app) {
    const auto arguments = std::make_shared<ConvertArguments>();
    SaveOptions& save = arguments->save;
    CLI::App* command = app.add_subcommand(
        "convert", "Save a map, tileset, template or world in another format or directory");
    arguments->batch.add_to(*command, "IN and OUT, which may be - for standard output");
    command
        ->add_option("--encoding", arguments->encoding, "The encoding of tile data; by default the map's own")
        ->check(CLI::IsMember(get_encodings_by_name()));
    command->add_flag("--embed-tilesets", save.embed_tilesets, "Copy external tilesets into the map");
    command->add_flag("--detach-templates", save.detach_templates,
                      "Write template instances as plain objects");
    command->add_flag("--resolve-types-and-properties", save.resolve_types_and_properties,
                      "Write out inherited classes and properties");
    command->add_flag("--minimize", save.minimize, "Omit optional whitespace");
    arguments->input_options.add_allow_missing(
        *command, "Keep references to tilesets and templates that cannot be loaded");
#ifdef TERRAZZO_HAS_SCRIPT
    command
        ->add_option("--extension", arguments->extensions,
                     "Use the formats of this script, or of the scripts in this directory")
        ->type_name("FILE_OR_DIRECTORY")
        ->allow_extra_args(false);
#endif
    command
        ->add_option("--format", arguments->format,
                     "tmx, tsx, tx, json, lua, csv or an extension's format; by default the output's "
                     "extension selects it")
        ->type_name("NAME");
    arguments->input_options.add_to(*command);
    command->footer("Example: terrazzo convert --embed-tilesets --encoding zstd level.tmx build/level.tmj");
    return {command, [arguments] { return run_convert(*arguments); }};
}

} // namespace tz::cli
