#pragma once

/// Support for the optional parts that extend this module: text, JPEG, WebP, SVG, TIFF and Aseprite.

#include <terrazzo/model/result.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace tz::image {

Diagnostic make_missing_part_error(std::string_view part);

/// The base of a table of third-party functions, each declared with `TERRAZZO_IMPORT`. Loading these
/// libraries takes several times as long as a short command, so with `TERRAZZO_LOADS_ON_DEMAND` the first
/// table to be constructed loads them. They are never unloaded. Otherwise they are linked.
class ImportTable {
public:
    /// `sonames` is a comma-separated list.
    ImportTable(std::string_view part, std::string_view sonames);

    /// No function may be called unless this succeeds.
    Result<> get_status() const;

protected:
    void* find_symbol(const char* name);

private:
    std::string_view part_;
    std::vector<void*> libraries_;
    std::string error_;
};

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a declarator.
#ifdef TERRAZZO_LOADS_ON_DEMAND
#define TERRAZZO_IMPORT(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(find_symbol(#name))
#else
#define TERRAZZO_IMPORT(name) decltype(&::name) name = &::name
#endif
// NOLINTEND(bugprone-macro-parentheses)

} // namespace tz::image
