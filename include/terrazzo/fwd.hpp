#pragma once

/// Ids and forward declarations, for headers that only refer to Terrazzo's types.

#include <terrazzo/model/ids.hpp>

namespace tz {

class Colliders;
class DrawList;
class Executor;
class FileSystem;
class Grid;
class ImageCache;
class Level;
class Loader;
class Map;
class ObjectLayer;
class Pathfinder;
class Scene;
class Spawner;
class StreamedWorld;
class TileLayer;
struct Camera;
struct Diagnostic;
struct Layer;
struct Object;
struct Project;
struct Spawn;
struct TileRef;
struct Tileset;
struct World;

} // namespace tz
