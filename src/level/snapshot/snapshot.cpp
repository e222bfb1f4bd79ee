#include "base/text.hpp"
#include "level/snapshot/format_1.hpp"

#include <libdeflate.h>

#include <format>

namespace tz::level {
namespace {

constexpr std::string_view level_magic = "TZLV";
constexpr std::string_view world_magic = "TZWD";
constexpr std::uint32_t format_version = 2;
constexpr std::size_t header_size = 12;

std::uint32_t compute_checksum(std::string_view body) {
    return libdeflate_crc32(0, body.data(), body.size());
}

/// A few bytes of a snapshot can fill a chunk, so this bounds the memory that restoring allocates.
std::int64_t count_chunk_cells(const LevelDelta& delta) {
    std::int64_t chunk_count = 0;
    const auto add_chunks = [&](const MapDiff& diff) {
        for (const LayerDiff& layer : diff.layers)
            chunk_count += std::ssize(layer.chunks);
    };
    add_chunks(delta.edits.current);
    std::ranges::for_each(delta.edits.pending, add_chunks);
    return chunk_count * Chunk::side * Chunk::side;
}

std::int64_t count_max_chunk_cells(const LevelSnapshot& snapshot) {
    return count_chunk_cells(snapshot.delta);
}

std::int64_t count_max_chunk_cells(const WorldSnapshot& snapshot) {
    std::int64_t max_count = 0;
    for (const WorldMapRecord& map : snapshot.maps)
        max_count = std::max(max_count, map.delta ? count_chunk_cells(*map.delta) : 0);
    return max_count;
}

template <class Snapshot>
std::string serialize_with_header(std::string_view magic, const Snapshot& snapshot,
                                  const std::string& owner) {
    ArchiveWriter body(owner);
    body.write(snapshot);
    std::string bytes(magic);
    append_little_endian(bytes, format_version, 4);
    append_little_endian(bytes, compute_checksum(body.bytes), 4);
    return bytes + body.bytes;
}

template <class Snapshot>
Result<Snapshot> deserialize(std::string_view magic, std::string_view bytes, const std::string& owner,
                             const Limits& limits) {
    if (!bytes.starts_with(magic))
        return make_error(ErrorCode::WrongFileKind, std::format("the data is not a snapshot of a {}",
                                                                magic == level_magic ? "level" : "world"));
    if (bytes.size() < header_size)
        return make_error(
            ErrorCode::CorruptData,
            std::format("the snapshot has {} bytes, expected at least {}", bytes.size(), header_size));
    const std::uint64_t version = parse_little_endian(bytes.substr(4, 4));
    if (version < 1 || version > format_version)
        return make_error(
            ErrorCode::Unsupported,
            std::format("the snapshot has format version {}, expected 1 to {}", version, format_version));
    if (parse_little_endian(bytes.substr(8, 4)) != compute_checksum(bytes.substr(header_size)))
        return make_error(ErrorCode::CorruptData, "the snapshot is damaged: its checksum does not match");

    ArchiveReader body(bytes.substr(header_size), owner, limits);
    Snapshot snapshot;
    if (version == 1)
        read_format_1(body, snapshot);
    else
        body.read(snapshot);
    if (!body.require(body.is_at_end() && std::isfinite(snapshot.seconds)))
        return make_error(ErrorCode::CorruptData, "the snapshot is damaged: its content is malformed");
    if (count_max_chunk_cells(snapshot) > limits.cells)
        return make_error(ErrorCode::LimitExceeded,
                          format_limit_error("the snapshot edits too many chunks", "cells", limits.cells));
    return snapshot;
}

} // namespace

std::string serialize(const LevelSnapshot& snapshot, const std::string& owner) {
    return serialize_with_header(level_magic, snapshot, owner);
}

std::string serialize(const WorldSnapshot& snapshot, const std::string& owner) {
    return serialize_with_header(world_magic, snapshot, owner);
}

Result<LevelSnapshot> deserialize_level(std::string_view bytes, const std::string& owner,
                                        const Limits& limits) {
    return deserialize<LevelSnapshot>(level_magic, bytes, owner, limits);
}

Result<WorldSnapshot> deserialize_world(std::string_view bytes, const std::string& owner,
                                        const Limits& limits) {
    return deserialize<WorldSnapshot>(world_magic, bytes, owner, limits);
}

} // namespace tz::level
