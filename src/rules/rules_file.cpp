#include <terrazzo/rules/automap.hpp>

#include "base/paths.hpp"
#include "format/interface/read_file.hpp"

#include <unordered_set>

namespace tz {
namespace {

constexpr std::size_t max_list_depth = 32;
constexpr int max_listed_files = 10'000;

bool is_rule_list(const std::string& path) {
    return get_extension(path) == ".txt";
}

class RuleListReader {
public:
    explicit RuleListReader(const Loader& loader) : loader_(loader) {}

    Result<RuleSet> read(const std::string& path) {
        if (auto error = is_rule_list(path) ? add_list(path, "*", {.file = path}) : add_rule_map(path, "*"))
            return {std::move(*error), std::move(warnings_)};
        return {std::move(rules_), std::move(warnings_)};
    }

private:
    /// Rule maps share tilesets, which would repeat their warnings.
    template <class T>
    void merge_warnings(const Result<T>& result) {
        for (const Diagnostic& warning : result.warnings())
            if (warning_texts_.insert(warning.text()).second)
                warnings_.push_back(warning);
    }

    std::optional<Diagnostic> add_rule_map(const std::string& path, const std::string& filter) {
        const Result<Map> map = loader_.load_map(native_path(path));
        merge_warnings(map);
        if (!map)
            return map.error();
        const Result<> added = rules_.add(*map, filter, loader_.options().limits);
        merge_warnings(added);
        return added ? std::nullopt : std::optional(added.error());
    }

    static Diagnostic make_list_error(Diagnostic list_location, const std::string& path, ErrorCode code,
                                      const std::string& reason) {
        list_location.code = code;
        list_location.message = "cannot use the rules in " + path + ": " + reason;
        return list_location;
    }

    std::optional<Diagnostic> add_entry(const std::string& path, const std::string& filter,
                                        const Diagnostic& list_location) {
        if (++listed_count_ > max_listed_files)
            return make_list_error(list_location, path, ErrorCode::LimitExceeded,
                                   "more than " + std::to_string(max_listed_files) + " files are listed");
        if (is_rule_list(path))
            return add_list(path, filter, list_location);
        if (const auto start = loader_.files().read(path, 1); !start)
            return make_list_error(list_location, path, ErrorCode::ReadFailed, start.error().message);
        std::optional<Diagnostic> error = add_rule_map(path, filter);
        // Skipping the rule map would let each of the remaining ones use the same time and memory.
        if (error && error->code == ErrorCode::LimitExceeded)
            return error;
        if (error)
            warnings_.push_back(std::move(*error));
        return std::nullopt;
    }

    std::optional<Diagnostic> add_list(const std::string& path, std::string filter,
                                       const Diagnostic& list_location) {
        if (std::ranges::contains(open_lists_, path))
            return make_list_error(list_location, path, ErrorCode::CircularReference,
                                   "the list includes itself");
        if (open_lists_.size() == max_list_depth)
            return make_list_error(list_location, path, ErrorCode::LimitExceeded,
                                   "lists are nested more than " + std::to_string(max_list_depth) + " deep");
        const Result<std::string> text = format::read_file_within_limits(loader_.options(), path);
        if (!text)
            return make_list_error(list_location, path, text.error().code, text.error().message);
        if (text->contains('\0'))
            return make_list_error(list_location, path, ErrorCode::SyntaxError, "the file is not UTF-8 text");

        open_lists_.push_back(path);
        std::string_view rest = *text;
        rest.remove_prefix(rest.starts_with("\xEF\xBB\xBF") ? 3 : 0);
        const char line_end = rest.contains('\n') ? '\n' : '\r';
        for (int line_number = 1; !rest.empty(); ++line_number) {
            const std::string_view line = trim_whitespace(consume_until(line_end, rest));
            if (line.empty() || line.starts_with('#') || line.starts_with("//"))
                continue;
            if (line.starts_with('[') && line.ends_with(']'))
                filter = line.substr(1, line.size() - 2);
            else if (auto error =
                         add_entry(resolve_path(path, line), filter, {.file = path, .line = line_number}))
                return error;
        }
        open_lists_.pop_back();
        return std::nullopt;
    }

    const Loader& loader_;
    RuleSet rules_;
    std::vector<Diagnostic> warnings_;
    std::unordered_set<std::string> warning_texts_;
    std::vector<std::string> open_lists_;
    int listed_count_ = 0;
};

} // namespace

Result<RuleSet> load_rules(const std::filesystem::path& path, const Loader& loader) {
    return RuleListReader(loader).read(normalize_path(path));
}

std::filesystem::path rules_path_for(const Map& map, const Loader& loader) {
    const std::string sibling_path = resolve_path(map.path, "rules.txt");
    const bool project_has_rules = map.project && !map.project->automapping_rules.empty();
    return native_path(project_has_rules && !loader.files().read(sibling_path, 1)
                           ? map.project->automapping_rules
                           : sibling_path);
}

} // namespace tz
