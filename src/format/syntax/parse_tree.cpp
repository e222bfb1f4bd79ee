#include "format/interface/parse_tree.hpp"

#include "base/large_pages.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace tz::format {
namespace {

/// simdjson reads up to this many bytes past the end of its input.
constexpr std::size_t parser_padding = 64;

/// Replaces the JavaScript around the JSON of a `.js` map with spaces, preserving line numbers.
void strip_script_wrapper(std::string& source) {
    const std::size_t first = source.starts_with('{') ? 0 : source.find("\n{");
    if (first == std::string::npos)
        return;
    std::replace_if(source.data(), source.data() + first, [](char c) { return c != '\n'; }, ' ');
    source.resize(source.find_last_not_of("); \t\r\n") + 1);
}

} // namespace

ParsedFile::ParsedFile(std::string path, std::string source, const Limits& limits, OperationBudget& budget)
    : path_(std::move(path)), source_(std::move(source)), charge_(budget) {
    if (source_.starts_with("\xEF\xBB\xBF"))
        source_.erase(0, 3);
    if (get_extension(path_) == ".js")
        strip_script_wrapper(source_);
    const std::string_view content = trim_whitespace(source_);
    is_xml_ = !content.starts_with('{') && !content.starts_with('[');

    // A group or a value uses two syntactic levels, and values can nest inside groups.
    const int max_depth = 4 * std::min(limits.nesting, 1 << 20) + 16;
    const auto tile_data = is_xml_ ? find_xml_tile_data(source_) : find_json_tile_data(source_);
    std::optional<SyntaxError> syntax_error;
    if (charge_for_parsing(tile_data, budget))
        syntax_error = parse(tile_data, max_depth);
    if (!tile_data.empty() && (syntax_error || tree_.matched_span_count != tile_data.size()) &&
        charge_for_parsing({}, budget))
        syntax_error = parse({}, max_depth);
    const int line = syntax_error && syntax_error->offset ? get_line_at(*syntax_error->offset) : 0;
    if (!charge_.reserve(source_.size() + tree_.text.size() + tree_.nodes.size() * sizeof(NodeData)))
        error_ = make_error(ErrorCode::LimitExceeded, budget.format_memory_error(), {path_});
    else if (syntax_error && syntax_error->too_deep)
        error_ = make_error(ErrorCode::LimitExceeded,
                            format_limit_error("the file is nested too deeply", "nesting", limits.nesting),
                            {path_, line});
    else if (syntax_error)
        error_ = make_error(ErrorCode::SyntaxError, syntax_error->message, {path_, line});
}

bool ParsedFile::charge_for_parsing(const std::vector<std::string_view>& tile_data, OperationBudget& budget) {
    // A node costs its `NodeData`, with the vector's spare capacity, and the parser's own representation.
    constexpr std::uint64_t max_bytes_per_node = 2 * sizeof(NodeData) + 64;
    const auto count_max_nodes = [](std::string_view text) {
        return std::ranges::count_if(text, [](char c) {
            return c == '<' || c == '>' || c == '=' || c == ',' || c == '[' || c == '{';
        });
    };
    // Counting takes a pass over the text, so it is skipped if the densest markup, "0,0,0", would fit.
    std::uint64_t markup_size = source_.size();
    for (const std::string_view region : tile_data)
        markup_size -= std::min<std::uint64_t>(markup_size, region.size());
    if (budget.has_remaining(2 * std::uint64_t{source_.size()} + (markup_size / 2 + 1) * max_bytes_per_node))
        return true;
    std::int64_t node_count = count_max_nodes(source_);
    for (const std::string_view region : tile_data)
        node_count -= count_max_nodes(region);
    const std::uint64_t peak_bytes =
        2 * std::uint64_t{source_.size()} + static_cast<std::uint64_t>(node_count) * max_bytes_per_node;
    return budget.has_remaining(peak_bytes) || charge_.reserve(peak_bytes);
}

bool ParsedFile::uses_crlf() const {
    const std::size_t line_end = source_.find('\n');
    return line_end != std::string::npos && line_end > 0 && source_[line_end - 1] == '\r';
}

std::optional<SyntaxError> ParsedFile::parse(const std::vector<std::string_view>& tile_data, int max_depth) {
    tree_ = {};
    tree_.max_depth = max_depth;
    std::size_t reduced_size = source_.size();
    for (const std::string_view region : tile_data)
        reduced_size -= region.size() - 1;
    reserve_with_large_pages(tree_.text, reduced_size + parser_padding);
    tree_.tile_data_spans.reserve(tile_data.size());
    const char* copied = source_.data();
    for (const std::string_view region : tile_data) {
        tree_.text.append(copied, std::to_address(region.begin()));
        tree_.tile_data_spans.push_back({region, tree_.text.size()});
        tree_.text += '0';
        copied = region.data() + region.size();
    }
    tree_.text.append(copied, std::as_const(source_).data() + source_.size());
    reserve_with_large_pages(tree_.nodes, reduced_size / 10 + 16);
    return is_xml_ ? parse_xml(tree_) : parse_json(tree_);
}

int ParsedFile::get_line_at(std::size_t offset) const {
    if (line_starts_.empty()) {
        line_starts_.push_back(0);
        std::size_t removed = 0;
        auto next = tree_.tile_data_spans.begin();
        const auto get_source_offset = [&](const TileDataSpan& data_span) {
            return data_span.offset + removed;
        };
        for (std::size_t position = source_.find('\n'); position != std::string::npos;
             position = source_.find('\n', position + 1)) {
            for (; next != tree_.tile_data_spans.end() &&
                   get_source_offset(*next) + next->text.size() <= position;
                 ++next)
                removed += next->text.size() - 1;
            const bool inside = next != tree_.tile_data_spans.end() && get_source_offset(*next) <= position;
            line_starts_.push_back((inside ? next->offset : (position - removed) / tree_.unit_bytes) + 1);
        }
    }
    return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

} // namespace tz::format
