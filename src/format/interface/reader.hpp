#pragma once

#include "base/large_pages.hpp"
#include "base/text.hpp"
#include "format/interface/keywords.hpp"
#include "format/interface/parse_tree.hpp"
#include "format/interface/source_data.hpp"

#include <terrazzo/format/load.hpp>

#include <unordered_map>
#include <unordered_set>

namespace tz::format {

class ResourceCache;
class Reader;

/// A directory in which an image was missing.
struct ImageDirectory {
    int miss_count = 0;
    std::optional<Diagnostic> error; ///< Set once the directory is known to be missing too.
};

/// The state that all the files of one load share.
struct LoadContext : OperationBudget {
    using OperationBudget::OperationBudget;

    /// The errors of the files that failed to load. Without them, invalid files that reference each other
    /// repeatedly would take time exponential in their depth.
    std::unordered_map<std::string, Diagnostic> failed_files;
    std::map<std::string, ImageDirectory, std::less<>> image_directories;
};

/// The kind of file that a path references.
enum class FileRole { Tileset, Template, Image, Map, Property };

/// Receives each part of a file as it is read, while its line is known. The validator implements it.
class ReadObserver {
public:
    virtual ~ReadObserver() = default;
    virtual void on_path(Reader& in, Node field, const std::string& path, FileRole role) = 0;
    virtual void on_image(Reader& in, Node node, const ImageRef& image) = 0;
    virtual void on_properties(Reader& in, Node node, const Properties& own, std::string_view class_name,
                               ClassUse use) = 0;
    /// Called when all the tiles of `tileset` have been read.
    virtual void on_tile(Reader& in, Node node, const Tileset& tileset, const Tile& tile) = 0;
    /// Called when a map has been read, and `Reader::source_data` has its counters.
    virtual void on_id_counters(Reader& in, Node root) = 0;
    /// The next three are called only for a map's own tilesets, layers and objects.
    virtual void on_tileset(Reader& in, Node node, const Tileset& tileset) = 0;
    virtual void on_layer(Reader& in, Node node, const Layer& layer) = 0;
    virtual void on_object(Reader& in, Node node, const Object& object) = 0;
};

/// The state of reading one file. Only the first error is kept, so a function can read many fields, receiving
/// fallbacks, and test `failed` only before expensive work.
class Reader {
public:
    /// Adds a component to the location of diagnostics for the lifetime of this object.
    class LocationScope {
    public:
        /// The component is `kind` followed by the text of `label`, which is quoted if it is a name.
        LocationScope(Reader& in, std::string_view kind, Node label)
            : in_(in), kind_(kind), label_(label), outer_(in.scope_) {
            in.scope_ = this;
        }
        LocationScope(const LocationScope&) = delete;
        LocationScope& operator=(const LocationScope&) = delete;
        ~LocationScope() { in_.scope_ = outer_; }

    private:
        friend class Reader;
        Reader& in_;
        std::string_view kind_;
        Node label_;
        const LocationScope* outer_;
    };

    /// `outer` reads the file that refers to this one, if there is one.
    Reader(const ParsedFile& document, ResourceCache& cache, LoadContext& context, const Reader* outer,
           ReadObserver* observer);

    bool is_xml() const { return parsed_file_.is_xml(); }
    const std::string& file() const { return parsed_file_.path(); }
    const ParsedFile& parsed_file() const { return parsed_file_; }
    ResourceCache& cache() const { return cache_; }
    LoadContext& context() const { return context_; }
    const Reader* outer() const { return outer_; }
    ReadObserver* observer() const { return observer_; }
    const Limits& limits() const;

    /// The source of class members' types. It starts as the loader's project.
    const Project* project = nullptr;
    /// The external files referenced so far, including placeholders, keyed by path.
    std::unordered_map<std::string_view, std::shared_ptr<const Template>> templates;
    std::unordered_map<std::string, std::shared_ptr<const Tileset>> tilesets;
    std::int64_t object_count = 0;
    std::size_t template_copy_bytes = 0;
    /// What saving needs besides the model, collected while reading.
    SourceData source_data;

    Diagnostic make_diagnostic(Node where, std::string message, Severity severity, ErrorCode code) const;
    void fail(Node where, std::string message, ErrorCode code = ErrorCode::InvalidValue);
    /// Reports that the field `limit_name` of `Limits`, whose value is `limit`, is exceeded.
    void fail_limit(Node where, std::string_view problem, std::string_view limit_name, std::uint64_t limit);
    void fail(Diagnostic error);
    void warn(Node where, std::string message, ErrorCode code = ErrorCode::InvalidValue);
    /// Reports a defect that would be visible in a game: a warning, or an error if an observer is attached.
    void report_content_error(Node where, std::string message, ErrorCode code = ErrorCode::InvalidValue);
    void warn(Diagnostic warning);
    /// Adds the warnings of other files, skipping files whose warnings were already added.
    void merge_warnings(std::span<const Diagnostic> warnings);
    bool failed() const { return error_.has_value(); }
    /// Fails and returns false if `depth` exceeds `Limits::nesting`.
    bool check_nesting(Node where, int depth);
    /// Charges `Limits::memory_bytes` for part of the result, before it is allocated. Returns false if this
    /// or an earlier operation failed.
    bool charge_memory(Node where, std::uint64_t byte_count) {
        if (!context_.charge(byte_count))
            fail(where, context_.format_memory_error(), ErrorCode::LimitExceeded);
        return !failed();
    }
    /// Charges for `count` more items and reserves them. Returns false if the reader has failed.
    template <class T>
    bool reserve(Node where, std::vector<T>& items, std::size_t count) {
        if (charge_memory(where, std::uint64_t{count} * sizeof(T)))
            reserve_with_large_pages(items, items.size() + count);
        return !failed();
    }

    template <class T>
    Result<T> finish(T value) {
        if (error_)
            return {std::move(*error_), std::move(warnings_)};
        return {std::move(value), std::move(warnings_)};
    }

    /// Each `read_` function returns `fallback` for an absent or blank field. For a malformed one it also
    /// reports a content error, because Tiled opens such a file. A number outside its limits fails.
    std::string_view read_string(Node field) {
        return field.is_scalar() ? field.text() : report_not_scalar(field);
    }
    /// May be infinite or NaN.
    double read_any_double(Node field, double fallback = 0);
    double read_double(Node field, double fallback = 0) {
        if (const int integer_value = parse_small_uint(field.text()); integer_value >= 0 && field.is_scalar())
            return integer_value;
        return field.name().empty() && !field ? fallback : read_finite_double(field, fallback);
    }
    int read_int(Node field, int fallback = 0) {
        return field ? read_int_in_range(field, fallback, INT32_MIN, INT32_MAX) : fallback;
    }
    /// Reads an integer within ±`max_coordinate`, so that the sum of two cannot overflow.
    int read_coordinate(Node field, int fallback = 0) {
        return field ? read_int_in_range(field, fallback, -max_coordinate, max_coordinate) : fallback;
    }
    /// Reads an integer from 0 to `max_coordinate`.
    int read_extent(Node field, int fallback = 0) {
        return field ? read_int_in_range(field, fallback, 0, max_coordinate) : fallback;
    }
    TileId read_tile_id(Node field) {
        return static_cast<TileId>(read_int_in_range(field, 0, 0, Cell::max_index - 1));
    }
    std::uint32_t read_gid(Node field);
    bool read_bool(Node field, bool fallback = false) {
        return field ? parse_bool(field, fallback) : fallback;
    }
    /// Warns about an invalid color, and returns empty for it.
    std::optional<Color> read_color(Node field);
    /// Returns the path resolved against this file.
    std::string read_path(Node field, FileRole role);

    Point read_point(Node x, Node y) { return {read_coordinate(x), read_coordinate(y)}; }
    Size read_size(Node width, Node height) { return {read_extent(width), read_extent(height)}; }

    template <class Enum>
    Enum read_keyword(Node field, Enum fallback, Severity if_unknown = Severity::Warning) {
        const std::string_view word = read_string(field);
        if (word.empty())
            return fallback;
        if (const auto index = find_index(keywords<Enum>, word))
            return static_cast<Enum>(*index);
        report_unknown_keyword(field, keywords<Enum>, if_unknown);
        return fallback;
    }

    /// The records in `list`: a JSON array, or an element with children called `element`.
    NodeRange get_records(Node list, std::string_view element);
    /// The records that are direct children of `owner` in XML, or items of the array `key` in JSON.
    NodeRange get_records(Node owner, std::string_view element, std::string_view key) {
        return get_records(is_xml() ? owner : owner[key], element);
    }

private:
    std::string_view report_not_scalar(Node field);
    void report_unusable(Node field, std::string_view expected);
    double read_finite_double(Node field, double fallback);
    int read_int_in_range(Node field, int fallback, int min_value, int max_value);
    bool parse_bool(Node field, bool fallback);
    void report_unknown_keyword(Node field, std::span<const std::string_view> valid_keywords,
                                Severity severity);

    const ParsedFile& parsed_file_;
    ResourceCache& cache_;
    LoadContext& context_;
    const Reader* outer_;
    ReadObserver* observer_;
    const LocationScope* scope_ = nullptr;
    std::optional<Diagnostic> error_;
    std::vector<Diagnostic> warnings_;
    std::unordered_set<std::string> merged_files_;
};

/// Formats `name is "value"`, the start of a message.
std::string describe_field(Node field);

} // namespace tz::format
