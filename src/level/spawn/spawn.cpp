#include "base/text.hpp"
#include "level/level_state.hpp"
#include "model/interface/formatters.hpp"

namespace tz {

PropertyView Spawn::properties() const {
    const Project* project = level.map().project.get();
    return object ? properties_of(*object, project) : properties_of(tile, project);
}

Entity Spawn::find_referenced_entity(const Value* value) const {
    const ObjectId* id = value ? value->get_if<ObjectId>() : nullptr;
    return id ? level.entity_of(*id) : Entity::None;
}

Entity Spawn::entity_of(std::string_view property) const {
    return find_referenced_entity(properties().find(property));
}

std::vector<Vec2> Spawn::outline() const {
    const Grid grid(level.map().layout);
    const GameSpace space = level.space().shifted(level::compute_layer_offset(layer, level.map()));
    if (object)
        return space.outline(grid, *object);
    std::vector<Vec2> points;
    std::ranges::transform(grid.outline(cell), std::back_inserter(points), space.to_game());
    return points;
}

void Spawn::report(Diagnostic problem) const {
    if (object) {
        problem = detail::add_object_location(std::move(problem), *object, level.map());
    } else {
        problem.file = level.map().path;
        problem.location = std::format("layer {}, cell {}", quote_text(layer.name), cell);
    }
    detail::LevelState::from(level).events.report(
        std::move(problem), {object ? object->id : ObjectId::None, layer.id, cell}, entity);
}

} // namespace tz
