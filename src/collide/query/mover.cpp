#include "collide/query/mover.hpp"

#include <terrazzo/base/math.hpp>

namespace tz::collide {
namespace {

/// A move that is still sliding after this many surfaces ends there.
constexpr int max_slide_count = 16;
constexpr int max_substep_count = 1024;

Vec2 project_onto_surface(Vec2 displacement, Vec2 normal) {
    return displacement - normal * dot(displacement, normal);
}

/// Returns the displacement along a floor whose horizontal component is `dx`.
Vec2 project_onto_floor(double dx, Vec2 normal) {
    return {dx, normal.x == 0 ? 0 : -dx * normal.x / normal.y};
}

} // namespace

double compute_min_floor_normal_up(const MoveOptions& options) {
    return compute_sine_cosine(options.max_slope > 0 ? std::min(options.max_slope, 89.9) : 0).cosine - 1e-9;
}

Mover::Mover(Sweeper& sweeper, const Rect& box, bool is_round, const MoveOptions& options, MoveResult& result)
    : sweeper_(sweeper), options_(options), result_(result), position_(box.position()),
      size_(to_sweepable_size(box.size())),
      step_height_(options.step_height > 0 ? std::min(options.step_height, 1e9) : 0),
      min_platform_normal_up_(options.platforms == Platforms::Block ? all_platforms : no_platforms),
      is_round_(is_round) {}

void Mover::prefetch_obstacles(Vec2 displacement) {
    constexpr double margin = 4 * floor_probe_distance;
    const double vertical_margin = std::min(std::abs(displacement.x), size_.x) * 1.25 + step_height_ + margin;
    const Vec2 first_substep = Aabb{-size_, size_}.clamp_point(displacement);
    sweeper_.list_obstacles(get_shape().bounds.swept(first_substep).grown({margin, vertical_margin}));
}

void Mover::lift_onto_rising_platform() {
    if (options_.platforms == Platforms::Ignore || options_.perspective != Perspective::Side)
        return;
    double lift = 0;
    for (const Candidate& candidate : sweeper_.find_obstacles(get_shape().bounds)) {
        const Vec2 motion =
            candidate.kind == PartKind::OneWayEdge ? sweeper_.context().get_displacement(candidate) : Vec2{};
        if (motion == Vec2{})
            continue;
        // Relative to the platform, the shape has moved by `-motion`.
        if (const auto entry = find_entry(candidate, get_shape().moved(motion), -motion, 0);
            entry && is_floor(entry->normal))
            lift = std::min(lift, dot(motion * (1 - entry->fraction), entry->normal) / entry->normal.y);
    }
    if (lift < 0)
        advance({0, lift});
}

/// Most moves meet nothing, or only the floor that they start on. This completes those without a sweep.
bool Mover::try_simple_move(Vec2 displacement) {
    const std::span<const Candidate> obstacles = sweeper_.obstacles();
    const Candidate* floor = nullptr;
    Vec2 normal;
    if (options_.perspective == Perspective::Side && !is_round_ && displacement.y >= 0)
        for (const Candidate& candidate : obstacles)
            if (const std::optional<Vec2> resting_normal = find_resting_normal(candidate, displacement.x)) {
                floor = &candidate;
                normal = *resting_normal;
                displacement = project_onto_floor(displacement.x, normal);
                break;
            }
    const Aabb area = get_shape().bounds.swept(displacement).grown(2 * floor_probe_distance);
    if (!sweeper_.has_listed(area))
        return false;
    for (const Candidate& candidate : obstacles)
        if (&candidate != floor && candidate.bounds.overlaps(area))
            return false;
    if (floor && normal.x == 0)
        position_.y = floor->bounds.min.y - size_.y;
    apply_sweep(displacement, {});
    if (floor)
        assign_floor({0, normal, *floor, true});
    result_.position = position_;
    return true;
}

/// Returns the normal of the top of a box or a ramp, if the shape rests on that face now and after walking
/// `dx`.
std::optional<Vec2> Mover::find_resting_normal(const Candidate& candidate, double dx) const {
    constexpr double margin = 2 * floor_probe_distance;
    const Aabb& bounds = candidate.bounds;
    const Aabb box = get_shape().bounds;
    if (candidate.form == PartForm::Box) {
        const double min_overlap = std::min(box.max.x + std::min(dx, 0.0) - bounds.min.x,
                                            bounds.max.x - box.min.x - std::max(dx, 0.0));
        const bool is_blocking = candidate.kind == PartKind::Solid || options_.platforms == Platforms::Block;
        return is_blocking && std::abs(box.max.y - bounds.min.y) <= linear_tolerance && min_overlap > margin
                   ? std::optional(Vec2{0, -1})
                   : std::nullopt;
    }
    if (candidate.form != PartForm::Polygon || candidate.part->oblique_planes.size() != 1)
        return {};
    const auto& [normal, distance] = candidate.part->oblique_planes[0];
    const Vec2 corner{normal.x > 0 ? box.min.x : box.max.x, box.max.y};
    const bool is_resting =
        std::abs(dot(normal, corner - candidate.get_part_offset()) - distance) <= linear_tolerance &&
        is_floor(normal) &&
        bounds.grown(-margin).contains(Aabb{corner, corner}.swept(project_onto_floor(dx, normal)));
    return is_resting ? std::optional(normal) : std::nullopt;
}

void Mover::move(Vec2 displacement) {
    if (!try_simple_move(displacement))
        move_by_sweeps(displacement);
}

void Mover::move_by_sweeps(Vec2 displacement) {
    if (sweeper_.find_penetrated(get_shape()))
        displacement = resolve_penetration(displacement);
    if (result_.suspended)
        return;
    sweep_and_slide(displacement);
    record_touching_contacts();
}

void Mover::sweep_and_slide(Vec2 displacement) {
    is_rising_ = displacement.y < 0;
    if (options_.perspective == Perspective::Side)
        move_from_side(displacement);
    else
        slide(displacement);
    result_.position = position_;
}

SweepHit Mover::sweep(Vec2 displacement) {
    SweepHit hit = sweeper_.sweep(get_shape(), displacement, min_platform_normal_up_);
    // A platform that is too steep to be a floor is not a wall either.
    if (hit && hit.candidate.kind == PartKind::OneWayEdge && !is_floor(hit.normal))
        hit = sweeper_.sweep(get_shape(), displacement, compute_min_floor_normal_up(options_));
    return hit;
}

/// Against an axis-aligned face, the shape ends exactly flush.
void Mover::apply_sweep(Vec2 displacement, const SweepHit& hit) {
    if (sweeper_.has_found_sensor())
        append_segment(displacement * hit.fraction);
    position_ += displacement * hit.fraction;
    const Aabb& bounds = hit.candidate.bounds;
    if (hit && hit.normal.x == 0)
        position_.y = hit.normal.y < 0 ? bounds.min.y - size_.y : bounds.max.y;
    else if (hit && hit.normal.y == 0)
        position_.x = hit.normal.x < 0 ? bounds.min.x - size_.x : bounds.max.x;
}

void Mover::append_segment(Vec2 displacement) {
    if (segments_ && displacement != Vec2{})
        segments_->push_back({position_, position_ + displacement});
}

SweepHit Mover::advance(Vec2 displacement) {
    const SweepHit hit = sweep(displacement);
    apply_sweep(displacement, hit);
    return hit;
}

/// Pushes the shape out of the solids that it starts in, or else excludes them. Returns the displacement that
/// is allowed.
Vec2 Mover::resolve_penetration(Vec2 displacement) {
    const QueryShape shape = get_shape();
    if (const Candidate* area = sweeper_.find_penetrated(shape, &Candidate::is_blocked_area)) {
        result_.suspended = true;
        set_floor({0, {0, -1}, *area, true});
        return {};
    }
    if (const std::optional<Vec2> translation =
            find_depenetration(sweeper_, shape, get_max_depenetration(shape))) {
        position_ += *translation;
        return displacement;
    }
    result_.buried = true;
    std::vector<Candidate> penetrated;
    for (const Candidate& candidate : sweeper_.find_obstacles(shape.bounds))
        if (candidate.kind == PartKind::Solid && penetrates(candidate, shape))
            penetrated.push_back(candidate);
    const auto is_actor = [&](const Candidate& candidate) { return sweeper_.context().is_actor(candidate); };
    if (options_.perspective == Perspective::Side && !std::ranges::all_of(penetrated, is_actor))
        displacement.y = std::min(displacement.y, 0.0);
    sweeper_.exclude_solids(std::move(penetrated));
    return displacement;
}

/// Shifts the shape past the nearer end of the face that it has hit, if that lets it continue along
/// `remaining`.
bool Mover::try_correct_corner(const SweepHit& hit, Vec2 remaining) {
    if (is_oblique(hit.normal) || hit.candidate.kind != PartKind::Solid)
        return false;
    double Vec2::* const axis = hit.normal.x == 0 ? &Vec2::x : &Vec2::y;
    const Aabb box = get_shape().bounds;
    const double backward = hit.candidate.bounds.min.*axis - box.max.*axis;
    const double forward = hit.candidate.bounds.max.*axis - box.min.*axis;
    Vec2 shift;
    shift.*axis = -backward <= forward ? backward : forward;
    // A shift never opposes the requested direction, except that from the side a falling shape may mount a
    // ledge.
    const bool mounts_ledge = options_.perspective == Perspective::Side && shift.y < 0;
    if (length(shift) > options_.corner_correction + linear_tolerance ||
        (dot(shift, remaining) < 0 && !mounts_ledge) || sweep(shift) ||
        sweeper_.sweep(get_shape().moved(shift), hit.normal * (-100 * floor_probe_distance),
                       min_platform_normal_up_))
        return false;
    position_ += shift;
    return true;
}

void Mover::slide(Vec2 displacement) {
    Vec2 remaining = displacement;
    Vec2 previous_normal;
    for (int i = 0; i < max_slide_count; ++i) {
        const SweepHit hit = advance(remaining);
        if (!hit)
            return;
        // Project the remaining original `displacement`, not the previous slide vector, so that successive
        // projections do not accumulate speed loss.
        displacement = displacement * (1 - hit.fraction);
        if (options_.corner_correction > 0 && try_correct_corner(hit, displacement)) {
            remaining = displacement;
            continue;
        }
        record_hit(hit);
        remaining = project_onto_surface(displacement, hit.normal);
        if (hit.fraction < linear_tolerance && dot(remaining, previous_normal) < -linear_tolerance)
            return;
        previous_normal = hit.normal;
    }
}

void Mover::move_from_side(Vec2 displacement) {
    if (const SweepHit floor = is_rising_ ? SweepHit{} : sweep({0, floor_probe_distance})) {
        apply_sweep({0, floor_probe_distance}, floor);
        if (is_floor(floor.normal) && move_on_ground(displacement.x, floor))
            return;
    }
    move_airborne(displacement);
}

void Mover::move_airborne(Vec2 remaining) {
    Vec2 previous_normal;
    for (int i = 0; i < max_slide_count; ++i) {
        const SweepHit hit = advance(remaining);
        if (!hit)
            return;
        const Vec2 normal = hit.normal;
        remaining = remaining * (1 - hit.fraction);
        if (is_floor(normal) && !is_rising_) {
            if (move_on_ground(remaining.x, hit))
                return;
            remaining.y = 0;
            continue;
        }
        if (options_.corner_correction > 0 && !is_floor(normal) && try_correct_corner(hit, remaining))
            continue;
        record_hit(hit);
        if (is_floor(normal))
            remaining = project_onto_floor(remaining.x, normal);
        else if (is_ceiling(normal))
            remaining = project_onto_surface(remaining, normal);
        else // A wall never changes the vertical displacement, so a steep slope cannot be climbed.
            remaining.x = -remaining.y * normal.y / normal.x;
        if (hit.fraction < linear_tolerance && dot(remaining, previous_normal) < -linear_tolerance) {
            if (remaining.y > 0 &&
                normal.x * previous_normal.x < 0) // Wedged between two walls, it stands on them.
                set_floor(hit);
            return;
        }
        previous_normal = normal;
    }
}

/// Follows the ground for `dx`, in substeps short enough to detect gaps. If the ground ends first, returns
/// false and leaves the remaining distance in `dx`.
bool Mover::move_on_ground(double& dx, SweepHit floor) {
    const double max_substep = std::max(is_round_ ? size_.x / 4 : size_.x, 1.0);
    for (int i = 0; dx != 0; ++i) {
        if (i == max_substep_count)
            return false;
        const double substep = std::clamp(dx, -max_substep, max_substep);
        const Vec2 start = position_;
        dx = move_ground_substep(substep, floor.normal) ? dx - substep : 0;
        if (position_.y != start.y || !is_over_flat_top(floor))
            floor = snap_to_floor(start);
        if (!floor)
            return false;
    }
    set_floor(floor);
    return true;
}

bool Mover::is_over_flat_top(const SweepHit& floor) const {
    const double center = position_.x + size_.x / 2;
    return floor.candidate.form == PartForm::Box && floor.normal.x == 0 &&
           center >= floor.candidate.bounds.min.x && center <= floor.candidate.bounds.max.x;
}

/// Returns false if a wall or a ceiling ends the substep.
bool Mover::move_ground_substep(double dx, Vec2 floor_normal) {
    for (int i = 0; i < max_slide_count; ++i) {
        const Vec2 displacement = project_onto_floor(dx, floor_normal);
        const SweepHit hit = advance(displacement);
        if (!hit)
            return true;
        dx *= 1 - hit.fraction;
        if (is_floor(hit.normal)) {
            floor_normal = hit.normal;
        } else if (displacement.y < 0 && hit.normal.y > 0) {
            // The shape may have overshot the crest of a slope, with room to continue horizontally.
            floor_normal = {0, -1};
            if (is_ceiling(hit.normal))
                record_hit(hit);
        } else if (try_step_up(dx, hit)) {
            floor_normal = {0, -1};
        } else {
            record_hit(hit);
            return false;
        }
    }
    return false;
}

/// Moves up, slightly forward and down again, if that ends on a floor. Subtracts the forward distance from
/// `dx`.
bool Mover::try_step_up(double& dx, const SweepHit& wall) {
    const Vec2 start = position_;
    const double highest_step_y = start.y + size_.y - step_height_ - floor_probe_distance;
    if (step_height_ == 0 ||
        (wall.candidate.form == PartForm::Box && wall.candidate.bounds.min.y < highest_step_y))
        return false;
    double forward = std::min(std::abs(dx), 100 * floor_probe_distance);
    if (is_round_) { // A round shape must advance until the ledge supports it at a walkable angle.
        const double normal_up = compute_min_floor_normal_up(options_);
        forward += get_shape().get_radius() *
                   std::max(0.0, std::abs(wall.normal.x) - std::sqrt(1 - normal_up * normal_up));
    }
    const std::size_t segment_count = segments_ ? segments_->size() : 0;
    advance({0, -step_height_});
    advance({std::copysign(forward, dx), 0});
    // These two sweeps only probe, so they enter no sensor.
    if (segments_)
        segments_->resize(segment_count);
    if (std::abs(position_.x - start.x) > 2 * linear_tolerance) {
        // Platforms are excluded, since the move did not start above them.
        const Vec2 down{0, start.y - position_.y + floor_probe_distance};
        if (const SweepHit landing = sweeper_.sweep(get_shape(), down, no_platforms);
            landing && is_floor(landing.normal)) {
            apply_sweep(down, landing);
            if (segments_)
                segments_->resize(segment_count);
            dx = std::copysign(std::max(0.0, std::abs(dx) - std::abs(position_.x - start.x)), dx);
            return true;
        }
    }
    position_ = start;
    return false;
}

/// Moves the shape down onto the floor after a substep from `start`, if a slope or a step accounts for the
/// distance.
SweepHit Mover::snap_to_floor(Vec2 start) {
    const Vec2 back = start - position_;
    Vec2 drop{0, step_height_ + floor_probe_distance};
    SweepHit floor = sweep(drop);
    if (!floor) {
        const double normal_up = compute_min_floor_normal_up(options_);
        drop.y += std::max(0.0, back.y) + std::abs(back.x) * std::sqrt(1 - normal_up * normal_up) / normal_up;
        const Aabb area = get_shape().bounds.swept({back.x, drop.y});
        const auto is_slope = [&](const Candidate& candidate) {
            return candidate.form != PartForm::Box && candidate.bounds.overlaps(area);
        };
        if (is_round_ || std::ranges::any_of(sweeper_.find_obstacles(area), is_slope))
            floor = sweep(drop);
    }
    if (!floor || !is_floor(floor.normal))
        return {};
    apply_sweep(drop, floor);
    return floor;
}

std::optional<Contact>& Mover::get_side(Vec2 normal) {
    if (is_floor(normal))
        return result_.floor;
    if (is_ceiling(normal))
        return result_.ceiling;
    return normal.x > 0 ? result_.left_wall : result_.right_wall;
}

bool Mover::is_same_contact(const Contact& contact, const SweepHit& hit) const {
    const Collider& collider = contact.collider;
    const PartOwner owner = QueryContext::get_owner(hit.candidate);
    return dot(contact.normal, hit.normal) > 1 - linear_tolerance && collider.layer_id == owner.layer_id &&
           collider.object_id == owner.object_id &&
           (collider.body == BodyId::None ? owner.origin != PartOrigin::Body
                                          : get_slot(collider.body) == owner.index) &&
           collider.surface == sweeper_.context().get_surface(hit.candidate);
}

void Mover::assign_floor(const SweepHit& hit) {
    result_.floor.emplace(sweeper_.context().make_contact(hit, get_shape()));
    floor_owner_ = QueryContext::get_owner(hit.candidate);
    floor_proxy_ = hit.candidate.proxy;
}

/// Makes `hit` the contact of its side, and keeps an earlier, different one in `other_contacts`.
void Mover::record_hit(const SweepHit& hit) {
    std::optional<Contact>& side = get_side(hit.normal);
    if (side && !is_same_contact(*side, hit))
        result_.other_contacts.push_back(*side);
    std::erase_if(result_.other_contacts,
                  [&](const Contact& contact) { return is_same_contact(contact, hit); });
    if (&side == &result_.floor)
        set_floor(hit);
    else
        side.emplace(sweeper_.context().make_contact(hit, get_shape()));
}

void Mover::record_touching_contacts() {
    const QueryShape shape = get_shape();
    const Aabb area = shape.bounds.grown(2 * linear_tolerance);
    const bool leaves_floor = is_rising_ && options_.perspective == Perspective::Side;
    for (const Candidate& candidate : sweeper_.find_obstacles(area)) {
        if (!candidate.bounds.overlaps(area) || (candidate.proxy && candidate.proxy == floor_proxy_))
            continue;
        const Separation separation = compute_separation(candidate, shape);
        if (std::abs(separation.gap) > 2 * linear_tolerance || separation.feature == ContactFeature::Corner)
            continue;
        const SweepHit touch{0, separation.normal, candidate, true};
        std::optional<Contact>& side = get_side(touch.normal);
        const auto is_same = [&](const Contact& contact) { return is_same_contact(contact, touch); };
        if (side && is_same(*side))
            continue;
        const bool is_floor_side = &side == &result_.floor;
        // A one-way edge is a contact only beside a floor that the sweep has confirmed.
        const bool accepts_edge = is_floor_side && side && options_.platforms == Platforms::Block;
        if ((candidate.kind == PartKind::OneWayEdge && !accepts_edge) || (is_floor_side && leaves_floor))
            continue;
        if (!side)
            record_hit(touch);
        else if (std::ranges::none_of(result_.other_contacts, is_same))
            result_.other_contacts.push_back(sweeper_.context().make_contact(touch, shape));
    }
}

namespace {

/// Fills all of `result` except its `shape`.
void move_bounds(const CollisionSpace& space, const Rect& box, bool is_round, Vec2 displacement,
                 const MoveOptions& options, MoveResult& result) {
    result.position = box.position();
    if (is_finite(box.position() + box.size() + displacement))
        call_multiversioned([&] {
            const QueryContext context(space, {options.categories, options.ignored_bodies});
            Sweeper sweeper(context);
            Mover mover(sweeper, box, is_round, options, result);
            mover.prefetch_obstacles(displacement);
            if (context.may_have_motion())
                mover.lift_onto_rising_platform();
            mover.move(displacement);
        });
    result.box = {result.position.x, result.position.y, box.width, box.height};
}

} // namespace
} // namespace tz::collide

namespace tz {

std::vector<Contact> MoveResult::get_contacts() const {
    std::vector<Contact> contacts;
    for (const std::optional<Contact>* side : {&floor, &ceiling, &left_wall, &right_wall})
        if (*side)
            contacts.push_back(**side);
    contacts.insert(contacts.end(), other_contacts.begin(), other_contacts.end());
    return contacts;
}

MoveResult move_shape(const CollisionSpace& space, const ActorShape& shape, Vec2 displacement,
                      const MoveOptions& options) {
    MoveResult result;
    collide::move_bounds(space, get_shape_bounds(shape), collide::is_round(shape), displacement, options,
                         result);
    result.shape = collide::move_shape_to(shape, result.position);
    return result;
}

MoveResult move_box(const CollisionSpace& space, const Rect& box, Vec2 displacement,
                    const MoveOptions& options) {
    MoveResult result;
    collide::move_bounds(space, box, false, displacement, options, result);
    result.shape = result.box;
    return result;
}

} // namespace tz
