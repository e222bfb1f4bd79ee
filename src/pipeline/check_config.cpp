/// The configuration and baseline files of a check.
#include <terrazzo/format/pipeline.hpp>

#include "base/paths.hpp"
#include "format/interface/parse_tree.hpp"
#include "format/interface/read_file.hpp"
#include "pipeline/check_rules.hpp"

#include <format>
#include <map>

namespace tz {
namespace {

using format::Node;
using format::ParsedFile;

/// Parses the JSON object in `path`, and returns `read(const ParsedFile&)`.
template <class Read>
Result<> read_json_object(const std::filesystem::path& path, Read read) {
    const LoadOptions options{.files = disk_file_system()};
    return format::read_file_within_limits(options, normalize_path(path))
        .and_then([&](std::string text) -> Result<> {
            format::OperationBudget budget(options.limits);
            const ParsedFile file(normalize_path(path), std::move(text), options.limits, budget);
            if (file.error())
                return *file.error();
            if (file.is_xml() || file.root().kind() != format::NodeKind::Record)
                return make_error(ErrorCode::WrongFileKind, "the file is not a JSON object", {file.path()});
            return read(file);
        });
}

bool is_rule_id(std::string_view id) {
    for (int code = 0; code <= std::to_underlying(ErrorCode::DeviceError); ++code)
        if (get_error_code_name(static_cast<ErrorCode>(code)) == id)
            return true;
    return std::ranges::contains(pipeline::all_check_rules, id, &pipeline::CheckRule::id);
}

class CheckConfig {
public:
    explicit CheckConfig(const ParsedFile& file)
        : file_(file), severities_(file.root()["severity"]), ignores_(file.root()["ignore"]) {}

    std::optional<Diagnostic> find_error() const {
        for (const Node member : file_.root().children())
            if (member.is_scalar() || (member.name() != "severity" && member.name() != "ignore"))
                return make_error_at(member, quote_text(member.name()) +
                                                 " is neither the object severity nor the array ignore");
        for (const Node severity : severities_.children()) {
            if (!is_rule_id(severity.name()))
                return make_error_at(severity, quote_text(severity.name()) + " is not a rule id");
            if (severity.text() != "off" && severity.text() != "warning" && severity.text() != "error")
                return make_error_at(severity, std::format("{} is {}, expected off, warning or error",
                                                           severity.name(), quote_text(severity.text())));
        }
        for (const Node ignore : ignores_.children()) {
            if (ignore["path"].text().empty())
                return make_error_at(ignore, "an item of ignore needs a path");
            if (const Node rule = ignore["rule"]; rule && !is_rule_id(rule.text()))
                return make_error_at(rule, quote_text(rule.text()) + " is not a rule id");
        }
        return {};
    }

    /// Returns empty if `finding` is disabled or ignored.
    std::optional<Severity> get_severity(const Finding& finding) const {
        for (const Node ignore : ignores_.children()) {
            const std::string ignored_path =
                to_absolute_path(resolve_path(file_.path(), ignore["path"].text()));
            if ((!ignore["rule"] || ignore["rule"].text() == finding.rule) &&
                (to_absolute_path(finding.file) + '/').starts_with(ignored_path + '/'))
                return {};
        }
        const std::string_view name = severities_[std::string_view(finding.rule)].text();
        if (name == "off")
            return {};
        return name.empty() ? finding.severity : name == "error" ? Severity::Error : Severity::Warning;
    }

private:
    Diagnostic make_error_at(Node node, std::string message) const {
        return make_error(ErrorCode::InvalidValue, std::move(message), {file_.path(), file_.get_line(node)});
    }

    const ParsedFile& file_;
    Node severities_;
    Node ignores_;
};

} // namespace

Result<> CheckReport::apply_config(const std::filesystem::path& path) {
    return read_json_object(path, [&](const ParsedFile& file) -> Result<> {
        const CheckConfig config(file);
        if (auto error = config.find_error())
            return *error;
        for (Finding& finding : std::exchange(findings, {})) {
            if (const std::optional<Severity> severity = config.get_severity(finding)) {
                finding.severity = *severity;
                findings.push_back(std::move(finding));
            }
        }
        return Success{};
    });
}

Result<> CheckReport::apply_baseline(const std::filesystem::path& path) {
    return read_json_object(path, [&](const ParsedFile& file) -> Result<> {
        const Node accepted = file.root()["findings"];
        if (!accepted)
            return make_error(ErrorCode::WrongFileKind, "the file is not the JSON output of a check",
                              {file.path()});
        std::map<std::array<std::string_view, 4>, int> remaining_counts;
        for (const Node node : accepted.records())
            ++remaining_counts[{node["rule"].text(), node["file"].text(), node["place"].text(),
                                node["message"].text()}];
        std::erase_if(findings, [&](const Finding& finding) {
            const auto found =
                remaining_counts.find({finding.rule, finding.file, finding.location, finding.message});
            return found != remaining_counts.end() && found->second-- > 0;
        });
        return Success{};
    });
}

} // namespace tz
