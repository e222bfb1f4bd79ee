#pragma once

/// All of terrazzo::terrazzo. Each optional part has a header of its own.

#include <terrazzo/base/math.hpp>
#include <terrazzo/model/describe.hpp>
#include <terrazzo/model/edit.hpp>
#include <terrazzo/model/map.hpp>
#include <terrazzo/model/property_view.hpp>
#include <terrazzo/model/result.hpp>
#include <terrazzo/model/world.hpp>

#include <terrazzo/grid/bounds.hpp>
#include <terrazzo/grid/grid.hpp>
#include <terrazzo/grid/object_index.hpp>
#include <terrazzo/grid/outline.hpp>
#include <terrazzo/grid/placement.hpp>
#include <terrazzo/grid/space.hpp>

#include <terrazzo/draw/camera.hpp>
#include <terrazzo/draw/for_each_quad.hpp>
#include <terrazzo/draw/primitives.hpp>
#include <terrazzo/draw/scene.hpp>

#include <terrazzo/format/atomic_file.hpp>
#include <terrazzo/format/file_system.hpp>
#include <terrazzo/format/load.hpp>
#include <terrazzo/format/pipeline.hpp>
#include <terrazzo/format/save.hpp>

#include <terrazzo/collide/bodies.hpp>
#include <terrazzo/collide/geometry.hpp>
#include <terrazzo/collide/mover.hpp>
#include <terrazzo/collide/path_follower.hpp>
#include <terrazzo/collide/queries.hpp>
#include <terrazzo/draw/camera_follower.hpp>

#include <terrazzo/path/pathfinder.hpp>
#include <terrazzo/rules/automap.hpp>
#include <terrazzo/rules/stamp.hpp>
#include <terrazzo/rules/terrain.hpp>

#include <terrazzo/level/level.hpp>
#include <terrazzo/level/map_versions.hpp>
#include <terrazzo/level/spawner.hpp>
#include <terrazzo/level/streamed_world.hpp>
