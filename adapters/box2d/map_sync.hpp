#pragma once

#include "fixtures.hpp"

#include <terrazzo/adapters/box2d_options.hpp>

#include <map>

namespace tz::box2d {

/// The surface of each fixture, by the fixture's handle. It does not allocate for each entry.
class SurfaceTable {
public:
    const Surface* find(std::uint64_t key) const {
        const std::uint32_t index = index_by_key_.find(key);
        return index == HashIndex::npos ? nullptr : &entries_[index].second;
    }
    /// Does nothing if `key` is present.
    void insert(std::uint64_t key, const Surface& surface) {
        if (find(key))
            return;
        index_by_key_.set(key, static_cast<std::uint32_t>(entries_.size()));
        entries_.emplace_back(key, surface);
    }
    void erase(std::uint64_t key) {
        const std::uint32_t index = index_by_key_.find(key);
        if (index == HashIndex::npos)
            return;
        entries_[index] = entries_.back();
        index_by_key_.set(entries_[index].first, index);
        index_by_key_.erase(key);
        entries_.pop_back();
    }

private:
    std::vector<std::pair<std::uint64_t, Surface>> entries_;
    HashIndex index_by_key_;
};

/// The synchronization that both adapters share. `Engine` wraps one version of Box2D: it has the handle types
/// `Body` and `Fixture`, a `chain_form`, `get_key`, `is_writable`, `move_body`, and functions that create and
/// destroy bodies and fixtures.
template <class Engine>
class MapSync {
public:
    MapSync(Engine engine, const Box2dOptions& options)
        : engine_(std::move(engine)), pixels_per_meter_(options.pixels_per_metre),
          geometry_({options.solids == Box2dSolids::Chains ? GeometryForm::Outlines : GeometryForm::Convex,
                     GeometryForm::Outlines, GeometryForm::Convex}) {
        assert(pixels_per_meter_.value_or(1) > 0);
    }
    MapSync(const MapSync&) = delete;
    MapSync& operator=(const MapSync&) = delete;

    bool sync(Colliders& colliders, const std::optional<Transform>& placement) {
        const double scale = 1 / pixels_per_meter_.value_or(placement ? 1 : 32);
        const Transform to_world = Transform::scaling({scale, scale}) * placement.value_or(Transform{});
        if (!engine_.is_writable() || !to_world.is_invertible() || !is_finite(to_world.origin))
            return false;
        GeometryChanges changes = geometry_.update(colliders);
        const bool has_moved = std::exchange(to_world_, to_world) != to_world;
        if (update_scale()) {
            destroy_bodies();
            changes = {{}, geometry_.chunks()};
        }
        std::map<std::uint64_t, const ChunkGeometry*> removed;
        for (const ChunkGeometry& chunk : changes.removed)
            removed[to_hash_key(chunk.chunk)] = &chunk;
        for (const ChunkGeometry* chunk : changes.added) {
            const auto old = removed.extract(to_hash_key(chunk->chunk));
            sync_chunk(*chunk, old ? old.mapped() : nullptr);
        }
        for (const auto& [key, chunk] : removed)
            destroy_body(key);
        if (has_moved)
            for (const auto& [key, body] : bodies_)
                engine_.move_body(body.handle, to_world_(body.origin), get_angle());
        return true;
    }

    void destroy_bodies() {
        while (!bodies_.empty())
            destroy_body(bodies_.begin()->first);
    }

    const Surface* find_surface(Engine::Fixture fixture) const {
        return surfaces_.find(Engine::get_key(fixture));
    }
    bool is_platform(Engine::Fixture fixture) const {
        const Surface* surface = find_surface(fixture);
        return surface && surface->type == CollisionType::Platform;
    }

private:
    struct ChunkBody {
        Engine::Body handle{};
        Vec2 origin;                                    ///< In map space.
        std::vector<typename Engine::Fixture> fixtures; ///< In the order of `for_each_fixture`.
    };

    double get_angle() const { return std::atan2(to_world_.x_axis.y, to_world_.x_axis.x); }

    /// Sets `scale_` from `to_world_`, and returns whether it has changed by more than rounding.
    bool update_scale() {
        const double x_scale = length(to_world_.x_axis);
        const Transform scale{{x_scale, 0},
                              Vec2{dot(to_world_.x_axis, to_world_.y_axis), to_world_.determinant()} /
                                  x_scale,
                              {}};
        const bool has_changed =
            length(scale.x_axis - scale_.x_axis) + length(scale.y_axis - scale_.y_axis) > 1e-9 * x_scale;
        scale_ = has_changed ? scale : scale_;
        return has_changed;
    }

    /// Keeps each fixture of `old_chunk`, which may be null, that `chunk` has too, so that its contacts
    /// persist.
    void sync_chunk(const ChunkGeometry& chunk, const ChunkGeometry* old_chunk) {
        ChunkBody& body = bodies_[to_hash_key(chunk.chunk)];
        if (!old_chunk) {
            body.origin = chunk.chunk == Colliders::oversized_chunk ? Vec2{} : chunk.area.center();
            body.handle = engine_.create_body(to_world_(body.origin), get_angle());
        }
        const Transform to_body = scale_ * Transform::translation(-body.origin);
        const auto get_key = [](const FixtureDefinition& fixture) {
            return std::pair(fixture.points[1].x, fixture.points[1].y);
        };
        std::multimap<std::pair<double, double>, std::pair<FixtureDefinition, typename Engine::Fixture>>
            unmatched;
        if (old_chunk)
            for_each_fixture(*old_chunk, to_body, Engine::chain_form, [&](const FixtureDefinition& fixture) {
                unmatched.emplace(get_key(fixture), std::pair(fixture, body.fixtures[unmatched.size()]));
            });
        body.fixtures.clear();
        body.fixtures.reserve(chunk.outlines.size() + chunk.pieces.size());
        for_each_fixture(chunk, to_body, Engine::chain_form, [&](const FixtureDefinition& fixture) {
            const auto [first, last] = unmatched.equal_range(get_key(fixture));
            const auto match =
                std::find_if(first, last, [&](const auto& entry) { return entry.second.first == fixture; });
            if (match != last)
                body.fixtures.push_back(unmatched.extract(match).mapped().second);
            else
                surfaces_.insert(
                    Engine::get_key(body.fixtures.emplace_back(engine_.create_fixture(body.handle, fixture))),
                    fixture.surface);
        });
        for (const auto& [key, entry] : unmatched) {
            engine_.destroy_fixture(entry.second);
            surfaces_.erase(Engine::get_key(entry.second));
        }
    }

    void destroy_body(std::uint64_t key) {
        const ChunkBody body = std::move(bodies_.extract(key).mapped());
        // Contact listeners run during the destruction, and may still ask for the surfaces.
        engine_.destroy_body(body.handle);
        for (const auto fixture : body.fixtures)
            surfaces_.erase(Engine::get_key(fixture));
    }

    Engine engine_;
    std::optional<double> pixels_per_meter_;
    CollisionGeometry geometry_;
    Transform to_world_;
    Transform scale_; ///< The scale, shear and mirroring of `to_world_`, which the fixtures must contain.
    std::map<std::uint64_t, ChunkBody> bodies_;
    SurfaceTable surfaces_;
};

/// Convert to and from the `b2Vec2` of either version.
template <class Vector>
Vector to_engine_vector(Vec2 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}
Vec2 from_engine_vector(const auto& vector) {
    return {vector.x, vector.y};
}

} // namespace tz::box2d
