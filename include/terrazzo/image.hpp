#pragma once

/// All of terrazzo::image.

#include <terrazzo/image/bitmap.hpp>
#include <terrazzo/image/blit.hpp>
#include <terrazzo/image/cell_blits.hpp>
#include <terrazzo/image/codec.hpp>
#include <terrazzo/image/collider_overlay.hpp>
#include <terrazzo/image/cpu_renderer.hpp>
#include <terrazzo/image/image_cache.hpp>
#include <terrazzo/image/layer_cache.hpp>
#include <terrazzo/image/mesh_renderer.hpp>
#include <terrazzo/image/picture.hpp>
