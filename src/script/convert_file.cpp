#include <terrazzo/script/conversion.hpp>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "pipeline/interface/convert.hpp"

#include <terrazzo/format/pipeline.hpp>

namespace tz {
namespace {

/// A file system that overrides the content of one file.
class OverlayFileSystem final : public FileSystem {
public:
    OverlayFileSystem(const FileSystem& files, std::string path, std::string text)
        : files_(files), path_(std::move(path)), text_(std::move(text)) {}

    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override {
        return path == path_ ? text_.substr(0, max_bytes) : files_.read(path, max_bytes);
    }
    Result<std::vector<std::string>> list(const std::string& directory) const override {
        return files_.list(directory);
    }

private:
    const FileSystem& files_;
    std::string path_;
    std::string text_;
};

/// How the two kinds of asset are read and written.
struct MapOperations {
    static constexpr auto read = &ScriptEngine::read_map;
    static constexpr auto load = &Loader::load_map;
    static constexpr auto save = save_map;
    static constexpr auto text = map_text;
    static const Map* get_address(const Map& map) { return &map; }
};

struct TilesetOperations {
    static constexpr auto read = &ScriptEngine::read_tileset;
    static constexpr auto load = &Loader::load_tileset;
    static constexpr auto save = save_tileset;
    static constexpr auto text = tileset_text;
    static const Tileset* get_address(const std::shared_ptr<const Tileset>& tileset) { return tileset.get(); }
};

class Conversion {
public:
    Conversion(ScriptEngine& engine, const Loader& loader, ScriptedConversion job)
        : engine_(engine), loader_(loader), job_(std::move(job)), formats_(engine.formats()),
          name_(to_lower_case(job_.format)) {
        // Scripts expect the paths in an asset to be absolute.
        job_.input = native_path(to_absolute_path(normalize_path(job_.input)));
        job_.save = pipeline::apply_loader_defaults(job_.save, loader);
    }

    Result<> run() {
        if (auto error = choose_formats())
            return *error;
        return Result<>(Success{}, warnings_).and_then([&](Success) {
            if (!reader_ && !writer_)
                return convert_file(loader_, job_.input, job_.output, job_.save);
            return (reader_ ? reader_ : writer_)->kind == AssetKind::Map ? convert<MapOperations>()
                                                                         : convert<TilesetOperations>();
        });
    }

private:
    bool is_named(const ScriptFormat& candidate) const { return to_lower_case(candidate.name) == name_; }

    template <class Test>
    const ScriptFormat* find_format(Test test) const {
        const auto found = std::ranges::find_if(formats_, test);
        return found == formats_.end() ? nullptr : &*found;
    }

    Diagnostic make_format_error(const std::string& reason) const {
        std::string names;
        for (const ScriptFormat& registered : formats_)
            names += (names.empty() ? "" : ", ") + registered.name + " (." + registered.extension + ')';
        return make_error(ErrorCode::InvalidArgument,
                          reason + "; the scripts register " + (names.empty() ? "no format" : names),
                          {to_path_string(job_.output)});
    }

    std::optional<AssetKind> choose_reader() {
        const Result<FileKind> found = loader_.identify(job_.input);
        const bool is_tiled_file = found && (*found == FileKind::Map || *found == FileKind::Tileset);
        reader_ = find_format([&](const ScriptFormat& f) {
            return f.can_read && is_named(f) && !(is_tiled_file && f.can_write);
        });
        if (const ScriptFormat* matching =
                find_format([&](const ScriptFormat& f) { return f.can_read && f.supports(job_.input); });
            matching && !is_tiled_file && !(reader_ && reader_->supports(job_.input)))
            reader_ = matching;
        if (reader_)
            return reader_->kind;
        return is_tiled_file ? std::optional(*found == FileKind::Map ? AssetKind::Map : AssetKind::Tileset)
                             : std::nullopt;
    }

    std::optional<Diagnostic> choose_formats() {
        const std::optional<AssetKind> kind = choose_reader();
        if (!kind) {
            job_.save.syntax = name_.empty() ? job_.save.syntax : find_syntax(name_);
            return std::nullopt;
        }
        const auto writes = [&](const ScriptFormat& f) { return f.can_write && f.kind == *kind; };
        if (!name_.empty() && !(reader_ && is_named(*reader_))) {
            job_.save.syntax = find_syntax(name_);
            const ScriptFormat* named =
                find_format([&](const ScriptFormat& f) { return writes(f) && is_named(f); });
            if (!named && !job_.save.syntax)
                return make_format_error("no format named " + quote_text(job_.format) +
                                         " can write this kind of file");
            return select_writer(named, job_.save.syntax);
        }
        const auto is_matching_writer = [&](const ScriptFormat& f) {
            return writes(f) && f.supports(job_.output);
        };
        if (name_.empty() && std::ranges::count_if(formats_, is_matching_writer) > 1)
            return make_format_error("several formats have the output's extension, so name one");
        const ScriptFormat* matching =
            !name_.empty() && is_matching_writer(*reader_) ? reader_ : find_format(is_matching_writer);
        const bool has_built_in = pipeline::is_valid_extension(
            *kind == AssetKind::Map ? FileKind::Map : FileKind::Tileset, job_.output);
        if (!matching && !has_built_in)
            return make_format_error("no format has the output's extension");
        // A compound extension such as "level.json" is more specific than the built-in one.
        const std::string_view extension = matching ? matching->match_extension(job_.output) : "";
        const bool is_ambiguous = matching && name_.empty() && has_built_in && !extension.contains('.');
        return select_writer(matching, is_ambiguous
                                           ? std::optional(find_syntax(extension).value_or(Syntax::Json))
                                           : std::nullopt);
    }

    /// `built_in` is set if a built-in format matches the request as well as `scripted`, which may be null.
    std::optional<Diagnostic> select_writer(const ScriptFormat* scripted, std::optional<Syntax> built_in) {
        writer_ = scripted;
        if (!scripted || !built_in)
            return std::nullopt;
        const std::string conflict = "the script format " + quote_text(scripted->name) +
                                     " has the same name or extension as a built-in format";
        if (built_in >= Syntax::Lua) {
            warnings_.push_back(make_warning(ErrorCode::InvalidArgument, conflict + ", and is used instead",
                                             {to_path_string(job_.output)}));
            return std::nullopt;
        }
        if (name_.empty())
            return make_format_error(conflict + ", so name the format to use");
        warnings_.push_back(make_warning(ErrorCode::InvalidArgument, conflict + ", and is ignored",
                                         {to_path_string(job_.output)}));
        writer_ = nullptr;
        return std::nullopt;
    }

    template <class Operations>
    Result<> convert() {
        auto loaded = reader_ ? (engine_.*Operations::read)(*reader_, job_.input)
                              : (loader_.*Operations::load)(job_.input);
        return std::move(loaded).and_then([&](const auto& asset) {
            if constexpr (std::is_same_v<Operations, MapOperations>)
                if (!writer_)
                    return pipeline::save_converted_map(loader_, asset, job_.input, job_.output, job_.save);
            return pipeline::check_not_a_dependency(loader_, asset, job_.input, job_.output)
                .and_then([&](Success) {
                    return writer_
                               ? write<Operations>(asset)
                               : Operations::save(*Operations::get_address(asset), job_.output, job_.save);
                });
        });
    }

    /// The built-in writer implements the options that transform an asset, so the script receives the asset
    /// saved with them and loaded again.
    template <class Operations, class Asset>
    Result<> write(const Asset& asset) {
        const SaveOptions& save = job_.save;
        const auto whitespace = save.minimize ? ScriptWhitespace::Minimal : ScriptWhitespace::Default;
        if (!save.embed_tilesets && !save.detach_templates && !save.resolve_types_and_properties &&
            !save.encoding)
            return engine_.write(*writer_, asset, job_.output, whitespace);

        SaveOptions as_xml = save;
        as_xml.syntax = Syntax::Xml;
        Result<std::string> text = Operations::text(*Operations::get_address(asset), job_.input, as_xml);
        if (!text)
            return text.error();
        LoadOptions options = loader_.options();
        options.files = std::make_shared<OverlayFileSystem>(loader_.files(), to_path_string(job_.input),
                                                            std::move(*text));
        const auto changed = (Loader(options).*Operations::load)(job_.input);
        return changed ? engine_.write(*writer_, *changed, job_.output, whitespace) : changed.error();
    }

    ScriptEngine& engine_;
    const Loader& loader_;
    ScriptedConversion job_;
    std::vector<ScriptFormat> formats_;
    std::string name_;
    std::vector<Diagnostic> warnings_;
    const ScriptFormat* reader_ = nullptr;
    const ScriptFormat* writer_ = nullptr;
};

} // namespace

Result<> convert_with_scripts(ScriptEngine& engine, const Loader& loader, const ScriptedConversion& job) {
    return Conversion(engine, loader, job).run();
}

} // namespace tz
