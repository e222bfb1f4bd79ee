#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/format/load.hpp>

#include <cstdint>
#include <filesystem>

namespace tz {

namespace rules {
struct RuleMap;
}

struct AutomapOptions {
    /// A random choice depends only on the seed, the rule and the position. A seed therefore gives the same
    /// map on every platform, and rerunning the rules around an edit repeats the earlier choices.
    std::uint64_t seed = 0;
    /// `memory_bytes` bounds the run's working memory together with the chunks and objects that it adds.
    Limits limits;
};

/// Cells that have been changed since the rules last ran.
struct EditedCells {
    IntRect area;
    /// The edited layer's name, so that rule maps which do not read it are skipped. Empty for any layer.
    std::string_view layer;
};

/// Compiled automapping rules. Independent of any target map, and cheap to copy. Any number of threads may
/// apply one set concurrently, each to a different map.
class TERRAZZO_API RuleSet {
public:
    /// The maximum area, in cells, for a rule that writes where its input is empty. The cost of other rules
    /// depends only on the cells in use.
    static constexpr std::int64_t max_area = std::int64_t{1} << 28;

    /// Compiles a rule map, which runs after those added earlier. It applies to targets whose file name
    /// matches the case-insensitive glob `filter`. `limits.memory_bytes` bounds the whole set. An error
    /// leaves the set unchanged.
    Result<> add(const Map& rule_map, std::string filter = "*", const Limits& limits = {});
    /// The number of rules, in all rule maps.
    std::size_t size() const;

    /// Runs the rules on the whole map, and returns the bounds of the written cells. If a limit is exceeded,
    /// the map keeps the output written until then.
    Result<IntRect> apply(Map& map, const AutomapOptions& options = {}) const;
    /// Runs the rules only where `edit` can affect the result, in time independent of the map's size.
    Result<IntRect> apply_around(Map& map, const EditedCells& edit, const AutomapOptions& options = {}) const;

private:
    struct Entry {
        std::shared_ptr<const rules::RuleMap> rules;
        std::string filter;
    };

    Result<IntRect> run(Map& map, const EditedCells* edit, const AutomapOptions& options) const;

    std::vector<Entry> entries_;
    std::uint64_t byte_count_ = 0;
};

/// Compiles a `rules.txt` and the files that it lists, or a single rule map. Fails if a listed file is
/// missing or a list includes itself. An invalid rule map is skipped, as in Tiled, and reported among the
/// warnings with `Severity::Error`.
TERRAZZO_API Result<RuleSet> load_rules(const std::filesystem::path& path, const Loader& loader = Loader());

/// Returns the path of a map's rules, as in Tiled: `rules.txt` in its directory or, if there is none, its
/// project's rules file.
TERRAZZO_API std::filesystem::path rules_path_for(const Map& map, const Loader& loader = Loader());

} // namespace tz
