#pragma once

#include "format/interface/output_node.hpp"

#include <terrazzo/format/save.hpp>

#include <forward_list>
#include <map>
#include <unordered_map>

namespace tz::format {

/// A comment or an unknown field.
struct ExtraNode {
    OutputNode node;
    std::string next_sibling; ///< The key of the known record that follows it; empty if there is none.
};

/// The compressed gids of a layer or a chunk. Compressors differ, so only these bytes reproduce the file.
struct CompressedBlock {
    LayerId layer;
    Point position;
    Encoding encoding;
    std::string bytes;
};

/// An id counter as Tiled computes it, and after loading has raised it above every id in use.
struct IdCounter {
    int in_file = 1;
    int raised = 1;
};

/// The content of `SourceDetails`.
struct SourceData {
    Syntax syntax = Syntax::Xml;
    bool uses_crlf = false;
    /// Set only if Tiled 1.10 or later wrote the file. Older files are upgraded by saving.
    std::string version;
    std::string tiled_version;

    /// By the key of the enclosing record: see `RecordKeys`.
    std::map<std::string, std::vector<ExtraNode>> extras;
    std::forward_list<std::string> names; ///< The storage of the names in `extras`.

    IdCounter layer_counter;
    IdCounter object_counter;
    int compression_level = -1;
    std::vector<CompressedBlock> compressed_blocks;
    /// The bounds that JSON declares for each infinite layer. Tiled does not shrink them when cells are
    /// erased.
    std::map<LayerId, IntRect> block_bounds;
    /// For each image whose path in the file lacks its extension: the complete path, and that extension.
    std::map<std::string, std::string_view> added_extensions;
};

} // namespace tz::format
