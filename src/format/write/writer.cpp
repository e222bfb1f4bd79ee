#include "format/write/writer.hpp"

#include "base/text.hpp"
#include "format/interface/parse_tree.hpp"
#include "format/io/system_calls.hpp"

namespace tz::format {
namespace {

std::string convert_to_crlf(std::string_view text) {
    std::string converted;
    converted.reserve(text.size() + text.size() / 16);
    for (const char c : text) {
        if (c == '\n' && !converted.ends_with('\r'))
            converted += '\r';
        converted += c;
    }
    return converted;
}

} // namespace

Syntax select_syntax(const SaveOptions& options, const std::filesystem::path& path) {
    const std::string extension = get_extension(to_path_string(path));
    if (options.syntax)
        return *options.syntax;
    if (extension == ".lua" || extension == ".csv")
        return extension == ".lua" ? Syntax::Lua : Syntax::Csv;
    return find_index(make_string_array(".tmj", ".tsj", ".tj", ".json", ".js"), extension) ? Syntax::Json
                                                                                           : Syntax::Xml;
}

Destination resolve_destination(const std::filesystem::path& path) {
    // `AtomicFile` reports a link that cannot be followed.
    std::error_code error;
    if (!is_link(path))
        return {path};
    return {path, resolve_links(follow_symlinks(path, error), error)};
}

Writer::Writer(const Destination& destination, const SaveOptions& options,
               const SourceDetails& source_details, const Project* map_project)
    : file_(normalize_path(destination.path)), options_(options),
      project_(options.project ? options.project.get() : map_project),
      source_data_(source_details.get_data()), syntax_(select_syntax(options, destination.path)),
      is_link_(!destination.link_target.empty()),
      relativize_(is_link_        ? normalize_path(destination.link_target)
                  : file_.empty() ? "unnamed"
                                  : file_) {}

std::string Writer::relativize(std::string_view target) const {
    if (!is_link_ || target.empty() || is_url(target))
        return relativize_(target);
    // The link's target is canonical, so a path through a linked directory must be too.
    std::error_code error;
    const auto directory = resolve_links(native_path(get_directory(to_absolute_path(target))), error);
    return error ? relativize_(target)
                 : relativize_(to_path_string(directory / native_path(get_file_name(target))));
}

std::string_view Writer::get_format_version() const {
    const int compatibility = project_ ? project_->compatibility_version : 0;
    if (compatibility == 1080 || compatibility == 1090)
        return compatibility == 1080 ? "1.8" : "1.9";
    return compatibility == 0 && has_source_version() ? std::string_view(source_data_->version) : "1.10";
}

std::string_view Writer::get_class_key() const {
    return get_format_version() == "1.9" ? "class" : "type";
}

void Writer::fail(ErrorCode code, std::string message) {
    if (error_)
        return;
    error_ = make_error(code, std::move(message), {file_, 0, location});
    if (object)
        error_->location += std::format("{}object {}", location.empty() ? "" : ", ", object->id);
}

void Writer::fail_too_large() {
    fail(ErrorCode::LimitExceeded,
         format_limit_error("the file would be too large", "file_bytes", limits().file_bytes));
}

void Writer::count_bytes(std::uint64_t bytes) {
    min_size_ += bytes;
    if (min_size_ > limits().file_bytes && !error_)
        fail_too_large();
}

void Writer::check_text(std::string_view text) {
    count_bytes(text.size());
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }))
        return;
    const auto is_control = [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n' && c != '\r'; };
    const auto contains_bytes = [&](std::string_view part) { return text.contains(part); };
    if (!is_utf8(text))
        fail(ErrorCode::InvalidValue, "a name or a value is not valid UTF-8");
    else if (is_xml() && (std::ranges::any_of(text, is_control) || contains_bytes("\xEF\xBF\xBE") ||
                          contains_bytes("\xEF\xBF\xBF")))
        fail(ErrorCode::Unsupported,
             "XML cannot hold the control character in " + quote_text(text) + "; save as JSON");
}

void Writer::write_string(OutputNode& parent, std::string_view name, std::string_view value) {
    check_text(value);
    parent.add_text(name, value);
}

void Writer::write_string_if_set(OutputNode& parent, std::string_view name, std::string_view value) {
    if (!value.empty())
        write_string(parent, name, value);
}

void Writer::write_double(OutputNode& parent, std::string_view name, double value) {
    if (!std::isfinite(value))
        fail(ErrorCode::Unsupported,
             std::format("{} is {}, which {} cannot hold", name, value, select_by_syntax("a map", "JSON")));
    parent.add_literal(name, format_double(value, is_xml() ? NumberStyle::XmlAttribute : NumberStyle::Json));
}

void Writer::write_bool(OutputNode& parent, std::string_view name, bool value) const {
    parent.add_literal(name,
                       std::string(value ? select_by_syntax("1", "true") : select_by_syntax("0", "false")));
}

void Writer::write_path(OutputNode& parent, std::string_view name, std::string_view target) {
    write_string(parent, name, relativize(target));
}

std::string_view Writer::intern_name(std::string_view name) {
    check_text(name);
    return interned_names_.emplace_front(name);
}

void Writer::write_versions(OutputNode& root) const {
    root.add_text("version", get_format_version());
    if (syntax_ == Syntax::Lua)
        root.add_text("luaversion", "5.1");
    root.add_text("tiledversion",
                  has_source_version() ? std::string_view(source_data_->tiled_version) : "1.12.2");
}

OutputNode& Writer::add_list(OutputNode& parent, std::string_view name) const {
    return is_xml() ? parent.add_record(name) : parent.add_array(name);
}

Result<std::string> Writer::finish(OutputNode root, Whitespace whitespace, int wrap) {
    OutputNode document{.kind = OutputNode::Kind::Array};
    document.add(std::move(root));
    if (has_extras() && !error_)
        restore_extras(document, *source_data_);
    if (error_)
        return *error_;
    std::string text = serialize(is_xml() ? document : document.children.front(),
                                 options_.minimize ? Whitespace::None : whitespace, wrap);
    if (is_source_syntax() && source_data_->uses_crlf)
        text = convert_to_crlf(text);
    if (text.size() > limits().file_bytes) {
        location.clear();
        fail_too_large();
    }
    // A deferred item may have failed during serialization.
    if (error_)
        return *error_;
    return text;
}

std::string Writer::serialize(const OutputNode& root, Whitespace whitespace, int wrap) const {
    if (is_xml())
        return serialize_xml(root, whitespace);
    if (syntax_ == Syntax::Lua)
        return serialize_lua(root, whitespace);
    std::string json = serialize_json(root, whitespace, wrap);
    if (get_extension(file_) != ".js")
        return json;
    const std::string_view name = get_file_name(file_);
    const OutputNode stem{{}, OutputNode::Kind::Text, 0, std::string(name.substr(0, name.rfind('.')))};
    return "(function(name,data){if(typeof module==='object')module.exports=data;"
           "if(typeof onTileMapLoaded==='function')onTileMapLoaded(name,data);"
           "else(globalThis.TileMaps=globalThis.TileMaps||{})[name]=data;})(" +
           serialize_json(stem, Whitespace::None) + ",\n" + json + ");";
}

} // namespace tz::format
