#include "level/stream/streamer.hpp"

namespace tz {

class StreamedWorld::State : public level::Streamer {
public:
    using Streamer::Streamer;

    level::ScenePainter painter;
};

StreamedWorld::StreamedWorld(std::unique_ptr<State> state) : state_(std::move(state)) {}
StreamedWorld::StreamedWorld(World world, const LevelOptions& options, const StreamOptions& streaming)
    : state_(std::make_unique<State>(std::move(world), std::make_shared<level::AsyncLoader>(options),
                                     streaming)) {}
StreamedWorld::StreamedWorld(StreamedWorld&&) noexcept = default;
StreamedWorld& StreamedWorld::operator=(StreamedWorld&&) noexcept = default;
StreamedWorld::~StreamedWorld() = default;

Result<StreamedWorld> stream_world(const std::filesystem::path& path, const LevelOptions& options,
                                   const StreamOptions& streaming) {
    const auto loader = std::make_shared<level::AsyncLoader>(options);
    return loader->store->get_loader().load_world(path).transform([&](World world) {
        return StreamedWorld(std::make_unique<StreamedWorld::State>(std::move(world), loader, streaming));
    });
}

const World& StreamedWorld::world() const {
    return state_->world;
}

const GameSpace& StreamedWorld::space() const {
    return state_->space;
}

Rect StreamedWorld::bounds() const {
    return space().to_game().bounds(state_->index().get_bounds());
}

void StreamedWorld::set_focus(std::span<const Rect> areas) {
    level::convert_areas_to_map(space(), areas, state_->focus);
}

void StreamedWorld::spawn(Spawner& spawner) {
    state_->spawn(spawner);
}

std::span<const LevelEvent> StreamedWorld::update(std::chrono::duration<double> elapsed) {
    return state_->update(elapsed);
}

bool StreamedWorld::loading() const {
    return state_->is_loading();
}

void StreamedWorld::finish_loading() {
    state_->finish_loading();
}

std::span<const WorldLevel> StreamedWorld::levels() const {
    return state_->levels;
}

Level* StreamedWorld::level_at(Vec2 point) const {
    Level* found = nullptr;
    for (const WorldLevel& loaded : levels())
        if (state_->index().get_area(loaded.map).contains(space().to_map()(point)))
            found = loaded.level;
    return found;
}

std::optional<WorldPick> StreamedWorld::pick(Vec2 point, std::optional<Vec2> eye) const {
    // An object that extends over a border is drawn above the neighboring map's tiles, so it takes
    // precedence.
    std::optional<WorldPick> topmost;
    for (const WorldLevel& loaded : levels())
        if (const auto found = loaded.level->pick(point, eye);
            found && (found->object || !topmost || !topmost->object))
            topmost = {*found, loaded.level, loaded.map};
    return topmost;
}

bool StreamedWorld::remove(Entity entity) {
    return std::ranges::any_of(levels(),
                               [&](const WorldLevel& loaded) { return loaded.level->remove(entity); });
}

CollisionSpace StreamedWorld::colliders() const {
    return state_->bodies.space();
}

Pathfinder& StreamedWorld::paths() {
    return state_->paths;
}

Bodies& StreamedWorld::bodies() {
    return state_->bodies;
}

void StreamedWorld::draw(DrawList& list, const View& view, const DrawOptions& options) {
    state_->painter.draw(list, state_->scenes, space(), view, options);
}

const DrawList& StreamedWorld::frame(const Camera& camera, const DrawOptions& options) {
    return state_->painter.draw_frame(state_->scenes, space(), state_->options().placement.y_axis, camera,
                                      options);
}

std::string StreamedWorld::snapshot(std::string_view game_data) const {
    return serialize(
        level::WorldSnapshot{state_->time.count(), state_->list_map_records(), std::string(game_data)},
        world().path);
}

Result<std::string> StreamedWorld::restore(std::string_view snapshot, Conflicts conflicts) {
    return level::deserialize_world(snapshot, world().path, state_->options().load.limits)
        .and_then([&](level::WorldSnapshot saved) {
            return state_->restore_map_records(std::move(saved.maps), conflicts).transform([&](Success) {
                state_->time = std::chrono::duration<double>(saved.seconds);
                state_->rethrow_exception();
                return std::move(saved.game_data);
            });
        });
}

} // namespace tz
