#include "format/interface/reader.hpp"

#include "format/interface/resource_cache.hpp"
#include "format/tile_data/csv.hpp"

#include <format>

namespace tz::format {

std::string describe_field(Node field) {
    return std::string(field.name().empty() ? "an item" : field.name()) + " is " + quote_text(field.text());
}

Reader::Reader(const ParsedFile& document, ResourceCache& cache, LoadContext& context, const Reader* outer,
               ReadObserver* observer)
    : project(cache.options().project.get()), parsed_file_(document), cache_(cache), context_(context),
      outer_(outer), observer_(observer) {}

const Limits& Reader::limits() const {
    return cache_.options().limits;
}

Diagnostic Reader::make_diagnostic(Node where, std::string message, Severity severity, ErrorCode code) const {
    std::string location;
    std::string_view inner_kind;
    for (const LocationScope* scope = scope_; scope; scope = scope->outer_) {
        // Report only the innermost of nested groups or nested values.
        if (std::exchange(inner_kind, scope->kind_) == scope->kind_)
            continue;
        const Node label = scope->label_;
        std::string name(scope->kind_);
        if (!label.text().empty())
            name += ' ' + (label.name() == "name" ? quote_text(label.text())
                                                  : std::string(label.text().substr(0, 20)));
        if (!location.empty())
            name.append(", ").append(location);
        location = std::move(name);
    }
    return {std::move(message), file(), parsed_file_.get_line(where), std::move(location), severity, code};
}

void Reader::fail(Node where, std::string message, ErrorCode code) {
    if (!error_)
        error_ = make_diagnostic(where, std::move(message), Severity::Error, code);
}

void Reader::fail_limit(Node where, std::string_view problem, std::string_view limit_name,
                        std::uint64_t limit) {
    fail(where, format_limit_error(problem, limit_name, limit), ErrorCode::LimitExceeded);
}

void Reader::fail(Diagnostic error) {
    if (!error_)
        error_ = std::move(error);
}

void Reader::warn(Diagnostic warning) {
    if (charge_memory({}, 2 * sizeof warning + warning.message.size() + warning.file.size() +
                              warning.location.size()))
        warnings_.push_back(std::move(warning));
}

void Reader::warn(Node where, std::string message, ErrorCode code) {
    if (!error_)
        warn(make_diagnostic(where, std::move(message), Severity::Warning, code));
}

void Reader::report_content_error(Node where, std::string message, ErrorCode code) {
    if (!error_)
        warn(make_diagnostic(where, std::move(message), observer_ ? Severity::Error : Severity::Warning,
                             code));
}

void Reader::merge_warnings(std::span<const Diagnostic> warnings) {
    for (const Diagnostic& warning : warnings)
        if (!merged_files_.contains(warning.file))
            warn(warning);
    for (const Diagnostic& warning : warnings)
        merged_files_.insert(warning.file);
}

bool Reader::check_nesting(Node where, int depth) {
    if (depth > limits().nesting)
        fail_limit(where, std::format("the nesting depth {} is too high", depth), "nesting",
                   limits().nesting);
    return !failed();
}

std::string_view Reader::report_not_scalar(Node field) {
    report_content_error(field, std::format("{} is ignored: it must be a single value",
                                            field.name().empty() ? "an item" : field.name()));
    return {};
}

void Reader::report_unusable(Node field, std::string_view expected) {
    report_content_error(
        field, std::format("{}, which is not {}; the default is used",
                           field ? describe_field(field) : std::string(field.name()) + " is null", expected));
}

double Reader::read_any_double(Node field, double fallback) {
    const std::string_view trimmed = trim_whitespace(read_string(field));
    if (trimmed.empty())
        return fallback;
    if (const auto value = parse_number<double>(trimmed.substr(trimmed.starts_with('+') ? 1 : 0)))
        return *value;
    report_unusable(field,
                    trimmed.contains(',') ? "a number (write a decimal point, and no commas)" : "a number");
    return fallback;
}

double Reader::read_finite_double(Node field, double fallback) {
    // JSON writers, including Tiled, write NaN and infinity as null.
    if (!field && !field.name().empty())
        report_unusable(field, "a finite number");
    const double value = read_any_double(field, fallback);
    if (std::isfinite(value))
        return value;
    report_unusable(field, "a finite number");
    return fallback;
}

int Reader::read_int_in_range(Node field, int fallback, int min_value, int max_value) {
    if (const int integer_value = parse_small_uint(field.text());
        integer_value >= 0 && integer_value >= min_value && integer_value <= max_value)
        return integer_value;
    const double value = read_finite_double(field, fallback);
    if (value < min_value || value > max_value) {
        fail(field,
             std::format("{}, outside the limits of {} to {}", describe_field(field), min_value, max_value),
             ErrorCode::LimitExceeded);
        return fallback;
    }
    if (value != std::round(value))
        warn(field, describe_field(field) + ", which is rounded to an integer");
    return static_cast<int>(std::round(value));
}

std::uint32_t Reader::read_gid(Node field) {
    const std::string_view trimmed = trim_whitespace(read_string(field));
    const auto value = trimmed.empty() ? 0 : parse_gid(trimmed);
    if (!value)
        report_unusable(field, "a gid");
    return value.value_or(0);
}

bool Reader::parse_bool(Node field, bool fallback) {
    if (field.kind() == NodeKind::Boolean)
        return field.text().front() == 't';
    const std::string word = to_lower_case(trim_whitespace(read_string(field)));
    if (word == "true" || word == "false")
        return word == "true";
    const auto number = parse_number<double>(word);
    if (!number && !word.empty())
        report_unusable(field, "one of 0, 1, false and true");
    return number ? *number != 0 : fallback;
}

std::optional<Color> Reader::read_color(Node field) {
    const std::string_view trimmed = trim_whitespace(read_string(field));
    if (trimmed.empty())
        return {};
    const bool is_key = field.name() == "trans" || field.name() == "transparentcolor";
    auto parsed = parse_color(trimmed);
    if (!parsed && is_key)
        parsed = parse_color('#' + std::string(trimmed));
    if (!parsed)
        warn(field, describe_field(field) + ", which is not a color such as #rrggbb or #aarrggbb");
    return parsed;
}

std::string Reader::read_path(Node field, FileRole role) {
    std::string resolved = resolve_path(file(), read_string(field));
    if (!charge_memory(field, resolved.size()))
        return {};
    if (observer_ && !resolved.empty())
        observer_->on_path(*this, field, resolved, role);
    return resolved;
}

void Reader::report_unknown_keyword(Node field, std::span<const std::string_view> valid_keywords,
                                    Severity severity) {
    std::string message = describe_field(field) + ", which is not one of ";
    for (const std::string_view word : valid_keywords)
        message.append(word == valid_keywords.front() ? "" : ", ").append(word);
    if (severity == Severity::Error)
        fail(field, std::move(message));
    else
        warn(field, std::move(message));
}

NodeRange Reader::get_records(Node list, std::string_view element) {
    if (is_xml() || !list)
        return list.items(element);
    // Some tools write an empty array as an empty object.
    bool is_valid =
        list.kind() == NodeKind::Array || (list.kind() == NodeKind::Record && !list.has_children());
    for (const Node item : list.children())
        is_valid = is_valid && item.kind() == NodeKind::Record;
    if (!is_valid)
        report_content_error(
            list, std::format("{} must be an array of objects; other values are ignored", list.name()));
    return (list.kind() == NodeKind::Array ? list : Node()).records();
}

} // namespace tz::format
