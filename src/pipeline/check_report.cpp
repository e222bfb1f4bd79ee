/// The output formats of a check.
#include <terrazzo/format/pipeline.hpp>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "format/interface/output_node.hpp"

#include <format>
#include <map>

namespace tz {
namespace {

std::string_view get_severity_name(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

std::string to_uri(std::string_view path) {
    std::string uri = !is_absolute(path) ? "" : path.starts_with('/') ? "file://" : "file:///";
    for (const char c : path) {
        if (is_letter(c) || is_digit(c) || std::string_view("/-._~").contains(c) ||
            (c == ':' && is_absolute(path)))
            uri += c;
        else
            uri += std::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return uri;
}

} // namespace

std::size_t CheckReport::count_findings(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
}

std::string CheckReport::text() const {
    const auto get_group_key = [](const Finding& finding) {
        return std::pair<std::string_view, std::string_view>(finding.rule, finding.message);
    };
    std::map<std::pair<std::string_view, std::string_view>, int> group_sizes;
    for (const Finding& finding : findings)
        ++group_sizes[get_group_key(finding)];
    std::string lines;
    for (const Finding& finding : findings)
        if (const int count = std::exchange(group_sizes[get_group_key(finding)], 0); count > 0)
            lines += std::format("{}{} [{}]\n", finding.text(),
                                 count > 1 ? std::format(" (and {} more)", count - 1) : "", finding.rule);
    return lines;
}

std::string CheckReport::json() const {
    format::OutputNode root;
    root.add_integer("files", std::ssize(files));
    format::OutputNode& project_list = root.add_array("projects");
    for (const std::string& project : projects)
        project_list.add_text({}, project);
    format::OutputNode& list = root.add_array("findings");
    for (const Finding& finding : findings) {
        format::OutputNode& node = list.add_record({});
        node.add_text("file", finding.file);
        node.add_integer("line", finding.line);
        node.add_text("severity", get_severity_name(finding.severity));
        node.add_text("place", finding.location);
        node.add_text("message", finding.message);
        node.add_text("rule", finding.rule);
    }
    return serialize_json(root, format::Whitespace::Plain);
}

std::string CheckReport::sarif() const {
    format::OutputNode root;
    root.add_text("version", "2.1.0");
    format::OutputNode& run = root.add_array("runs").add_record({});
    run.add_record("tool").add_record("driver").add_text("name", "terrazzo");
    format::OutputNode& results = run.add_array("results");
    for (const Finding& finding : findings) {
        format::OutputNode& result = results.add_record({});
        result.add_text("ruleId", finding.rule);
        result.add_text("level", get_severity_name(finding.severity));
        result.add_record("message").add_text(
            "text", finding.location.empty() ? finding.message : finding.location + ": " + finding.message);
        format::OutputNode& location =
            result.add_array("locations").add_record({}).add_record("physicalLocation");
        location.add_record("artifactLocation").add_text("uri", to_uri(finding.file));
        location.add_record("region").add_integer("startLine", std::max(finding.line, 1));
    }
    return serialize_json(root, format::Whitespace::Plain);
}

} // namespace tz
