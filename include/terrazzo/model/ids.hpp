#pragma once

/// Identifiers. Unlike pointers, they stay valid across edits, reloads and snapshots.

#include <cstdint>

namespace tz {

/// An object's id within its map, and the value of a property that refers to an object.
enum class ObjectId : std::int32_t { None = 0 };

/// A layer's id within its map.
enum class LayerId : std::int32_t { None = 0 };

/// A tile's id within its tileset, as the editor shows it.
using TileId = std::uint32_t;

/// The game's handle for a spawned object or cell.
enum class Entity : std::uint64_t { None = UINT64_MAX };

} // namespace tz
