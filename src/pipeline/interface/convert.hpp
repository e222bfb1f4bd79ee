#pragma once

/// The parts of `convert_file` that scripted conversions also use.

#include "base/paths.hpp"
#include "pipeline/interface/dependency_collector.hpp"

#include <terrazzo/base/export.hpp>
#include <terrazzo/format/pipeline.hpp>

namespace tz::pipeline {

/// Returns true if the built-in writers accept the extension of `output` for a file of this `kind`.
TERRAZZO_API bool is_valid_extension(FileKind kind, const std::filesystem::path& output);

/// Fills an unset `project` and `limits` from the loader's options.
TERRAZZO_API SaveOptions apply_loader_defaults(SaveOptions options, const Loader& loader);

/// Saves `map`, which was loaded from `input`, unless a written file would replace one of its dependencies.
TERRAZZO_API Result<> save_converted_map(const Loader& loader, const Map& map,
                                         const std::filesystem::path& input,
                                         const std::filesystem::path& output, const SaveOptions& options);

/// Fails if `output` is one of the dependencies of `file`, which was loaded from `input`.
template <class File>
Result<> check_not_a_dependency(const Loader& loader, const File& file, const std::filesystem::path& input,
                                const std::filesystem::path& output) {
    std::error_code ignored_error;
    if (!std::filesystem::exists(output, ignored_error) ||
        std::filesystem::equivalent(input, output, ignored_error))
        return Success{};
    DependencyCollector collector(loader);
    collector.add(file);
    return check_output_path(output, collector.finish(normalize_path(input)));
}

} // namespace tz::pipeline
