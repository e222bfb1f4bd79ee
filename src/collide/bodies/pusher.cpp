/// All solids are already at their new positions. Each is swept against each nearby actor in the solid's
/// frame of reference, so nothing tunnels at any speed. A displaced actor then acts as a moved solid itself,
/// which handles stacks and chains.

#include "collide/bodies/simulation.hpp"

#include <deque>

namespace tz::collide {
namespace {

constexpr int max_push_iterations = 4;
constexpr int max_propagation_count = 8;

class Pusher {
public:
    explicit Pusher(Simulation& simulation) : simulation_(simulation), store_(simulation.store()) {}

    void resolve(std::span<const SolidMotion> motions) {
        for (const SolidMotion& motion : motions)
            apply_motion(motion, 0);
        for (; !queue_.empty(); queue_.pop_front()) {
            ActorRecord& record = *queue_.front();
            record.is_queued = false;
            apply_motion(
                {{PartOrigin::Body, record.slot}, get_displacement(record), store_.get_bounds(record.slot)},
                record.depth);
        }
        for (const ActorRecord& record : records_)
            if (record.crusher)
                resolve_crush(record);
    }

private:
    /// What has happened to one actor during this resolution.
    struct ActorRecord {
        std::uint32_t slot = 0;
        Vec2 start;
        int depth = 0; ///< Its position in the chain of actors that starts at a solid.
        int propagation_count = 0;
        bool is_carried = false;
        bool is_pushed = false;
        bool is_queued = false;
        double shortfall = 0;              ///< The distance that `crusher` has failed to push it.
        std::unique_ptr<Collider> crusher; ///< Set if a push was blocked.
    };

    ActorRecord& get_record(std::uint32_t slot) {
        std::uint32_t index = record_by_slot_.find(slot);
        if (index == HashIndex::npos) {
            index = static_cast<std::uint32_t>(records_.size());
            record_by_slot_.set(slot, index);
            records_.push_back({slot, store_.get_bounds(slot).min});
        }
        return records_[index];
    }

    Vec2 get_displacement(const ActorRecord& record) const {
        return store_.get_bounds(record.slot).min - record.start;
    }

    void apply_motion(const SolidMotion& motion, int depth) {
        nearby_actors_.clear();
        store_.grid().for_each_entry(
            motion.bounds.swept(-motion.displacement).grown(2 * floor_probe_distance),
            [&](std::uint32_t slot) {
                if (store_.get_kind(slot) == BodyKind::Actor &&
                    motion.owner != PartOwner{PartOrigin::Body, slot})
                    nearby_actors_.push_back(slot);
            });
        // The leading actor moves first, so that riders of one platform do not block each other.
        std::ranges::sort(nearby_actors_, {}, [&](std::uint32_t slot) {
            return std::pair(-dot(store_.get_bounds(slot).center(), motion.displacement), slot);
        });
        for (const std::uint32_t slot : nearby_actors_) {
            ActorRecord& record = get_record(slot);
            if (record.is_pushed && record.depth < depth)
                continue;
            const Vec2 position = store_.get_bounds(slot).min;
            carry_and_push(record, motion);
            if (store_.get_bounds(slot).min != position)
                propagate(record, depth + 1);
        }
    }

    void propagate(ActorRecord& record, int depth) {
        record.depth = depth;
        if (store_[record.slot].surface.type >= CollisionType::Platform && !record.is_queued &&
            ++record.propagation_count <= max_propagation_count) {
            record.is_queued = true;
            queue_.push_back(&record);
        }
    }

    void carry_and_push(ActorRecord& record, const SolidMotion& motion) {
        Body& body = store_[record.slot];
        const QueryContext context(simulation_.space(), store_,
                                   simulation_.make_actor_filter(record.slot, body.movement));
        Sweeper sweeper(context);
        sweeper.include_only(motion.owner);
        const double min_platform_normal_up = body.movement.platforms == Platforms::Block
                                                  ? compute_min_floor_normal_up(body.movement)
                                                  : no_platforms;
        const auto stands_on = [&](const SweepHit& hit) {
            return hit && body.movement.perspective == Perspective::Side &&
                   is_floor_normal(hit.normal, body.movement);
        };
        // Where the actor would be if it had kept its position relative to the solid.
        const QueryShape relative_start =
            store_.get_query_shape(record.slot).moved(motion.displacement - get_displacement(record));

        if (!record.is_carried && body.floor_owner.value_or(motion.owner) == motion.owner &&
            stands_on(sweeper.sweep(relative_start, {0, floor_probe_distance}, min_platform_normal_up))) {
            record.is_carried = true;
            move_actor(record.slot, motion.displacement - get_displacement(record), motion.owner,
                       ActorBlocking::Enabled);
        }
        for (int i = 0; i <= max_push_iterations; ++i) {
            const Vec2 relative_displacement = get_displacement(record) - motion.displacement;
            const SweepHit hit = sweeper.sweep(relative_start, relative_displacement, min_platform_normal_up);
            // An actor pushes only what it moves toward, not the actor that is pushing it.
            if (!hit || (context.is_actor(hit.candidate) && dot(motion.displacement, hit.normal) <= 0))
                return;
            const Vec2 remainder = -relative_displacement * (1 - hit.fraction);
            const double overlap = dot(remainder, hit.normal);
            if (i == max_push_iterations)
                return record_blocked_push(record, context, hit, overlap);
            record.is_pushed = true;
            if (stands_on(hit))
                body.floor_owner = motion.owner;
            // A floor takes the actor along; any other face has no friction.
            move_actor(record.slot, stands_on(hit) && !record.is_carried ? remainder : hit.normal * overlap,
                       motion.owner, ActorBlocking::Disabled);
        }
    }

    enum class ActorBlocking : std::uint8_t { Enabled, Disabled };

    /// Moves an actor against everything except `solid`.
    void move_actor(std::uint32_t slot, Vec2 displacement, const PartOwner& solid, ActorBlocking blocking) {
        MoveOptions options = store_[slot].movement;
        options.corner_correction = 0;
        QueryFilter filter = simulation_.make_actor_filter(slot, options);
        filter.ignores_solid_actors |= blocking == ActorBlocking::Disabled;
        const QueryContext context(simulation_.space(), store_, filter);
        Sweeper sweeper(context);
        sweeper.exclude_owner(solid);
        MoveResult result;
        Mover mover(sweeper, store_.get_box(slot), store_.get_query_shape(slot).is_round, options, result);
        simulation_.track_segments(slot, options, sweeper, mover);
        mover.prefetch_obstacles(displacement);
        if (simulation_.space().blocked_areas() &&
            sweeper.find_penetrated(store_.get_query_shape(slot), &Candidate::is_blocked_area))
            return;
        mover.sweep_and_slide(displacement);
        simulation_.displace_actor(slot, result.position);
    }

    void record_blocked_push(ActorRecord& record, const QueryContext& context, const SweepHit& hit,
                             double shortfall) {
        const bool can_crush = hit.candidate.kind == PartKind::Solid ||
                               store_[record.slot].crushers == Crushers::SolidsAndPlatforms;
        if (!can_crush || shortfall <= record.shortfall)
            return;
        const Point cell = QueryContext::find_cell(hit.candidate, store_.get_bounds(record.slot).center());
        record.crusher = std::make_unique<Collider>(context.make_collider(hit.candidate, cell));
        record.shortfall = shortfall;
    }

    /// Lets an actor slip out sideways if the solid only grazes it; otherwise reports it as crushed.
    void resolve_crush(const ActorRecord& record) {
        const MoveOptions& options = store_[record.slot].movement;
        const QueryContext context(simulation_.space(), store_,
                                   simulation_.make_actor_filter(record.slot, options));
        Sweeper sweeper(context);
        const QueryShape shape = store_.get_query_shape(record.slot);
        const double min_side = std::min(shape.bounds.size().x, shape.bounds.size().y);
        const double max_distance =
            std::max(std::min(2 * record.shortfall, min_side / 4), options.corner_correction);
        const std::optional<Vec2> translation = find_depenetration(sweeper, shape, max_distance);
        // A fast solid may have passed through the actor entirely.
        if (translation && record.shortfall < min_side &&
            record.crusher->surface.type == CollisionType::Solid)
            return simulation_.displace_actor(record.slot, shape.bounds.min + *translation);
        simulation_.report_crush(record.slot, *record.crusher);
        if (const std::uint32_t other = store_.find_slot(record.crusher->body, BodyKind::Actor);
            other != no_slot)
            simulation_.report_crush(
                other, {.surface = store_[record.slot].surface, .body = store_.get_id(record.slot)});
    }

    Simulation& simulation_;
    BodyStore& store_;
    std::deque<ActorRecord> records_;
    HashIndex record_by_slot_;
    std::deque<ActorRecord*> queue_; ///< Displaced actors that have yet to carry and push others.
    std::vector<std::uint32_t> nearby_actors_;
};

} // namespace

void carry_and_push_actors(Simulation& simulation, std::span<const SolidMotion> motions) {
    if (!motions.empty())
        Pusher(simulation).resolve(motions);
}

} // namespace tz::collide
