#include "path/graph/terrain.hpp"

#include "base/multiversion.hpp"

namespace tz::path {
namespace {

/// Reloading the window is cheaper than applying this many changes.
constexpr std::size_t max_cost_change_count = 1 << 16;

IntRect round_to_chunks(const IntRect& cells) {
    const IntRect chunks = Chunk::covering(cells);
    return {chunks.x * Chunk::side, chunks.y * Chunk::side, chunks.width * Chunk::side,
            chunks.height * Chunk::side};
}

/// One bit for each cell of a chunk's row.
struct RowMasks {
    std::uint32_t passable = 0;
    std::uint32_t weighted = 0;
};

/// Stores the costs of a row of `ChunkTerrain::costs` in `costs`, with 1 for a cell that is impassable or not
/// among `candidates`, and lowers `min_costs` to those of the other cells. GCC vectorizes these loops only if
/// they are separate.
RowMasks resolve_costs(std::span<const double, Chunk::side> row, double empty_cost, std::uint64_t candidates,
                       std::array<double, Chunk::side>& costs, std::array<double, Chunk::side>& min_costs) {
    static_assert(-ChunkTerrain::cost_unspecified == 1);
    std::array<double, Chunk::side> resolved;
    for (std::size_t x = 0; x < row.size(); ++x)
        resolved[x] = row[x] == ChunkTerrain::no_tile ? empty_cost : std::abs(row[x]);
    for (std::uint64_t x = 0; x < row.size(); ++x)
        resolved[x] = (candidates >> x & 1) != 0 ? resolved[x] : impassable;
    std::uint64_t passable = 0;
    for (std::uint64_t x = 0; x < row.size(); ++x) {
        min_costs[x] = std::min(resolved[x], min_costs[x]);
        passable |= std::uint64_t{resolved[x] != impassable} << x;
        costs[x] = resolved[x] != impassable ? resolved[x] : 1;
    }
    std::uint64_t weighted = 0;
    for (std::uint64_t x = 0; x < row.size(); ++x)
        weighted |= std::uint64_t{costs[x] != 1} << x;
    return {static_cast<std::uint32_t>(passable), static_cast<std::uint32_t>(weighted)};
}

PathOptions sanitize(PathOptions options) {
    options.empty_cost = options.empty_cost >= 0 ? options.empty_cost : impassable;
    options.max_cells = std::min<std::int64_t>(options.max_cells, INT32_MAX);
    options.max_detour = std::clamp(options.max_detour, 0, 1 << 16);
    return options;
}

} // namespace

Terrain::Terrain(PathOptions options)
    : options_(sanitize(std::move(options))), topology_({}, options_.diagonals) {}

void Terrain::set_space(const CollisionSpace& space, GridOrigin origin) {
    blocked_areas_ = space.blocked_areas();
    blocked_rectangles_.clear();
    maps_.clear();
    for (const PlacedColliders& map : space.maps())
        maps_.emplace_back(map, options_);
    has_layout_ = has_layout_ && origin == origin_;
    origin_ = origin;
    valid_cells_ = {};
    close_window();
}

void Terrain::set_extra_cost(Point cell, double cost) {
    const std::uint32_t index = extra_cost_by_cell_.find(to_hash_key(cell));
    cost = cost >= 0 ? cost : impassable;
    if (cost == (index == HashIndex::npos ? 0 : extra_costs_[index].cost))
        return;
    if (index == HashIndex::npos) {
        extra_cost_by_cell_.set(to_hash_key(cell), static_cast<std::uint32_t>(extra_costs_.size()));
        extra_costs_.push_back({cell, cost});
    } else if (cost > 0) {
        extra_costs_[index].cost = cost;
    } else {
        extra_costs_[index] = extra_costs_.back();
        extra_cost_by_cell_.set(to_hash_key(extra_costs_[index].cell), index);
        extra_cost_by_cell_.erase(to_hash_key(cell));
        extra_costs_.pop_back();
    }
    if (changes_.costs.size() > max_cost_change_count)
        close_window();
    if (window_.contains(cell)) {
        update_total_cost(cell - window_.position());
        changes_.costs.push_back({cell - window_.position()});
    }
}

void Terrain::clear_extra_costs() {
    while (!extra_costs_.empty())
        set_extra_cost(extra_costs_.back().cell, 0);
}

void Terrain::update_total_cost(Point local) {
    const std::uint32_t entry = extra_cost_by_cell_.find(to_hash_key(local + window_.position()));
    const double extra_cost = entry == HashIndex::npos ? 0 : extra_costs_[entry].cost;
    const double finite_extra_cost = extra_cost == impassable ? 0 : extra_cost;
    if (finite_extra_cost > 0 && total_costs_.empty()) {
        total_costs_ = static_costs_;
        total_costs_.resize(get_cell_count(), 1);
    }
    const double cost = get_static_cost(get_index(local)) + finite_extra_cost;
    if (!total_costs_.empty())
        total_costs_[get_index(local)] = cost;
    occupied_.set(local, extra_cost == impassable);
    weighted_.set(local, cost != 1);
}

void Terrain::sync_topology() {
    // A world keeps the grid of its first map, so that cells keep their meaning as maps are streamed.
    if (maps_.empty() || (has_layout_ && (origin_ == GridOrigin::World ||
                                          maps_.front().map().layout == topology_.grid().layout())))
        return;
    Layout layout = maps_.front().map().layout;
    if (origin_ == GridOrigin::World) {
        layout.size = {};
        layout.infinite = true;
    }
    topology_ = {layout, options_.diagonals};
    has_layout_ = true;
}

/// `BlockedAreas` has no change log, so its rectangles are compared with the previous ones.
void Terrain::sync_blocked_areas() {
    if (!blocked_areas_)
        return;
    blocked_rectangles_.swap(previous_blocked_rectangles_);
    blocked_rectangles_.clear();
    for (const MapReader& map : maps_) {
        const IntRect cells = intersection(map.valid_cells(), window_);
        // The inset excludes the rectangles that only touch the cells.
        if (!cells.empty())
            blocked_areas_->query(to_rect(topology_.grid().bounds(cells)).grown(-1e-6), blocked_rectangles_);
    }
    std::erase_if(blocked_rectangles_, [](const Rect& rectangle) { return !is_finite(rectangle); });
    if (blocked_rectangles_ == previous_blocked_rectangles_)
        return;

    for (const std::vector<Rect>* rectangles : {&previous_blocked_rectangles_, &blocked_rectangles_})
        for (const Rect& rectangle : *rectangles)
            changes_.areas.push_back({topology_.grid().cells_touching(rectangle), true});
}

void Terrain::sync() {
    sync_topology();
    const std::size_t first_change = changes_.areas.size();
    bool is_incremental = true;
    for (MapReader& map : maps_)
        is_incremental = map.sync(topology_.grid(), changes_.areas) && is_incremental;
    if (!is_incremental) {
        valid_cells_ = {};
        for (const MapReader& map : maps_)
            valid_cells_ =
                united(valid_cells_, intersection(map.valid_cells(), IntRect{}.grown(TileLayer::max_cell)));
        return close_window();
    }
    sync_blocked_areas();
    if (first_change == changes_.areas.size())
        return;
    // A layer that gives both costs and solids reports each chunk twice.
    const auto to_key = [](const AreaChange& change) {
        return std::tuple(change.cells.x, change.cells.y, change.cells.width, change.cells.height,
                          change.is_geometry);
    };
    std::ranges::sort(changes_.areas, {}, to_key);
    changes_.areas.erase(std::ranges::unique(changes_.areas, {}, to_key).begin(), changes_.areas.end());
    const bool reads_tiles = options_.walls || std::ranges::any_of(maps_, &MapReader::has_costs);
    for (const AreaChange& change : changes_.areas)
        if (reads_tiles && !change.is_geometry)
            for_each_point(Chunk::covering(intersection(change.cells, window_)),
                           [&](Point chunk) { load_chunk(chunk, LoadKind::Update); });
}

void Terrain::close_window() {
    window_ = {};
    has_all_cells_ = false;
    changes_.clear();
}

bool Terrain::open_window(const IntRect& endpoints, int margin) {
    if (has_all_cells_ || try_window(valid_cells_, WindowKind::Complete))
        return true;
    IntRect extent = endpoints;
    for (const MapReader& map : maps_)
        extent = united(extent, map.compute_extent());
    for (const ExtraCost& extra : extra_costs_)
        if (valid_cells_.contains(extra.cell))
            extent = united(extent, {extra.cell.x, extra.cell.y, 1, 1});
    // All cells beyond the extent have the same cost, so a narrow border is as good as any wider one.
    extent = intersection(extent, valid_cells_);
    return try_window(extent.grown(2 + margin), WindowKind::Complete) ||
           try_window(endpoints.grown(options_.max_detour), WindowKind::Bounded);
}

bool Terrain::open_window_around(const IntRect& center, int radius) {
    return has_all_cells_ || try_window(valid_cells_, WindowKind::Complete) ||
           try_window(center.grown(radius), WindowKind::Complete) ||
           try_window(center.grown(options_.max_detour), WindowKind::Bounded);
}

bool Terrain::try_window(const IntRect& cells, WindowKind kind) {
    const IntRect required = round_to_chunks(intersection(cells, valid_cells_));
    if (required.empty() || required.size().area() > options_.max_cells)
        return false;
    // Any superset of a complete window gives the same answers.
    if (kind == WindowKind::Complete ? intersection(window_, required) != required : window_ != required) {
        // The margin lets a growing map or a moving query reuse the window.
        const int margin = kind == WindowKind::Complete ? std::min(required.width, required.height) / 4 : 0;
        const IntRect padded = round_to_chunks(intersection(cells.grown(margin), valid_cells_));
        load_window(padded.size().area() <= options_.max_cells ? padded : required);
    }
    has_all_cells_ = intersection(window_, valid_cells_) == valid_cells_;
    is_window_complete_ = has_all_cells_ || kind == WindowKind::Complete;
    return true;
}

void Terrain::load_window(const IntRect& cells) {
    window_ = cells;
    ++window_version_;
    sync_blocked_areas();
    changes_.clear();
    for (BitBoard* board : {&covered_, &walls_, &passable_, &occupied_, &weighted_})
        board->reset(cells.size());
    static_costs_.clear();
    total_costs_.clear();
    min_cost_ = impassable;
    for_each_point(Chunk::covering(cells), [&](Point chunk) { load_chunk(chunk, LoadKind::Initial); });
    min_cost_ = min_cost_ == impassable ? 1 : min_cost_;
    for (const ExtraCost& extra : extra_costs_)
        if (window_.contains(extra.cell))
            update_total_cost(extra.cell - window_.position());
}

void Terrain::load_chunk(Point chunk, LoadKind kind) {
    ChunkTerrain terrain;
    for (const MapReader& map : maps_)
        map.read_terrain(chunk, terrain);
    const Point corner = Chunk::area(chunk).position() - window_.position();
    ChunkBits passable;
    for (int y = 0; y < Chunk::side; ++y)
        passable[y] = terrain.covered[y] & ~terrain.walls[y];
    if (terrain.has_costs)
        call_multiversioned([&] { load_costs(corner, terrain, passable, kind); });
    else
        min_cost_ = std::min(min_cost_, 1.0);
    covered_.write_chunk(corner, terrain.covered);
    walls_.write_chunk(corner, terrain.walls);
    passable_.write_chunk(corner, passable);
}

void Terrain::load_costs(Point corner, const ChunkTerrain& terrain, ChunkBits& passable, LoadKind kind) {
    ChunkBits weighted;
    std::array<double, Chunk::side> min_costs;
    min_costs.fill(min_cost_);
    for (int y = 0; y < Chunk::side; ++y) {
        std::array<double, Chunk::side> costs;
        const RowMasks masks =
            resolve_costs(std::span(terrain.costs).subspan(Chunk::offset({0, y})).first<Chunk::side>(),
                          options_.empty_cost, passable[y], costs, min_costs);
        passable[y] = masks.passable;
        weighted[y] = masks.weighted;
        if (masks.weighted != 0 && static_costs_.empty())
            static_costs_.assign(get_cell_count(), 1);
        if (static_costs_.empty())
            continue;
        double* const stored = &static_costs_[get_index(corner + Point{0, y})];
        if (kind == LoadKind::Initial) {
            std::ranges::copy(costs, stored);
            continue;
        }
        for_each_bit(passable[y], [&](int x) {
            if (const double previous = std::exchange(stored[x], costs[x]); previous != costs[x]) {
                update_total_cost(corner + Point{x, y});
                changes_.costs.push_back({corner + Point{x, y}, costs[x] < previous});
            }
        });
    }
    min_cost_ = std::ranges::min(min_costs);
    if (kind == LoadKind::Initial)
        weighted_.write_chunk(corner, weighted);
}

} // namespace tz::path
