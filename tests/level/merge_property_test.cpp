#include "random_editor.hpp"
#include "reference_merge.hpp"
#include "support/level_maps.hpp"

#include <terrazzo/format/save.hpp>
#include <terrazzo/level/map_versions.hpp>

namespace tz::test {
namespace {

/// Memory over the disk, so that a map on disk can get new versions without being written.
struct OverlayFiles : FileSystem {
    std::shared_ptr<MemoryFileSystem> memory = std::make_shared<MemoryFileSystem>();

    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override {
        Result<std::string> content = memory->read(path, max_bytes);
        return content ? content : disk_file_system()->read(path, max_bytes);
    }
    Result<std::vector<std::string>> list(const std::string& directory) const override {
        return memory->list(directory);
    }
    std::uint64_t version(const std::string& path) const override { return memory->version(path); }
};

/// Returns the uids of `order` that have the same parent in each of `versions`.
std::map<std::string, std::vector<std::string>>
list_common_siblings(const std::vector<std::string>& order, std::initializer_list<const FlatMap*> versions) {
    std::map<std::string, std::vector<std::string>> siblings;
    for (const std::string& uid : order) {
        const auto get_parent = [&](const FlatMap* version) {
            return version->contains(uid) ? version->at(uid).at("parent") : "none";
        };
        const std::string parent = get_parent(*versions.begin());
        if (parent != "none" && std::ranges::all_of(versions, [&](const FlatMap* version) {
                return get_parent(version) == parent;
            }))
            siblings[parent].push_back(uid);
    }
    return siblings;
}

std::string find_difference(const FlatMap& actual, const FlatMap& expected) {
    if (actual == expected)
        return {};
    const auto [a, e] = std::ranges::mismatch(actual, expected);
    if (a == actual.end() || e == expected.end() || a->first != e->first)
        return std::format("item {}, expected {}", a == actual.end() ? "none" : a->first,
                           e == expected.end() ? "none" : e->first);
    const auto [a_field, e_field] = std::ranges::mismatch(a->second, e->second);
    return std::format("item {}: {}, expected {}", a->first,
                       a_field == a->second.end() ? "none" : std::format("{}", *a_field),
                       e_field == e->second.end() ? "none" : std::format("{}", *e_field));
}

/// Overwrites the id attributes of the map, its layers and its objects with spaces.
std::string remove_ids(std::string xml) {
    for (const std::string_view prefix : {"<layer id=", "<objectgroup id=", "<imagelayer id=", "<group id=",
                                          "<object id=", " nextlayerid=", " nextobjectid="})
        for (std::size_t start = 0; (start = xml.find(prefix, start)) != std::string::npos;) {
            const std::size_t end = xml.find('"', start + prefix.size() + 1) + 1;
            start += prefix.find(' ');
            xml.replace(start, end - start, end - start, ' ');
        }
    return xml;
}

/// One map, edited by a game and by a designer.
class MergeTrial {
public:
    MergeTrial(Map map, std::shared_ptr<OverlayFiles> files, std::uint32_t seed)
        : files_(std::move(files)), path_(map.path), seed_(4 * seed),
          ids_(seed % 2 == 0 ? Ids::Present : Ids::Absent),
          designer_edits_(seed % 3 == 0 ? Edits::DeletionsOnly : Edits::Any) {
        map.ensure_unique_ids();
        RandomEditor editor(map, seed_, ids_);
        for_each_layer(map.layers, [&](Layer& layer, const LayerStyle&) {
            editor.assign_uid(layer);
            for (std::size_t i = 0; layer.objects() && i < layer.objects()->size(); ++i)
                layer.objects()->edit(i, [&](Object& object) {
                    editor.assign_uid(object);
                    object.overrides.name = true;
                });
        });
        for (int i = 0; i < 60; ++i)
            editor.edit(Edits::Any);
        base_file_ = to_file(map);
    }

    void run() {
        files_->memory->add(path_, base_file_);
        const LevelOptions options{.load = {files_},
                                   .jobs = Executor::make_inline(),
                                   .hot_reload = HotReload::On,
                                   .watch_interval = {}};
        Level reloaded = *load_level(path_, options);
        StreamedWorld world({path_ + ".world", {{path_, {0, 0, 64, 64}}}}, options);
        const Map original = reloaded.map();
        const FlatVersion base(original, original);
        Map patched = *load_map(path_, options.load);
        edit(reloaded.map(), 1, Edits::Any);
        edit(visit(world), 1, Edits::Any);
        leave(world);
        const FlatVersion game(reloaded.map(), original);
        const std::string snapshot = reloaded.snapshot();

        edit(patched, 2, designer_edits_);
        files_->memory->add(path_, to_file(patched) + '\n');
        Level restored = *load_level(path_, options);
        const FlatVersion designer(restored.map(), original);
        ASSERT_TRUE(restored.restore(snapshot, Entities::Respawn, Conflicts::Defer));
        wait_for_event(reloaded, Kind::Reloaded);
        const FlatMap expected = merge_flat_maps(base.items, game.items, designer.items);
        for (const Map* map : {&restored.map(), &reloaded.map(), &visit(world)}) {
            const FlatVersion actual(*map, original);
            ASSERT_EQ(find_difference(actual.items, expected), "");
            const auto get_order = [&](const FlatVersion& version) {
                return list_common_siblings(version.order,
                                            {&base.items, &game.items, &designer.items, &actual.items});
            };
            if (designer_edits_ == Edits::DeletionsOnly) {
                ASSERT_EQ(get_order(actual), get_order(game));
            }
        }
        if (designer_edits_ != Edits::DeletionsOnly)
            return;

        // When the designer undoes the deletions, all of the game's edits apply again.
        leave(world);
        files_->memory->add(path_, base_file_);
        Level restored_again = *load_level(path_, options);
        ASSERT_TRUE(restored_again.restore(restored.snapshot()));
        wait_for_event(reloaded, Kind::Reloaded);
        for (const Map* map : {&restored_again.map(), &reloaded.map(), &visit(world)})
            ASSERT_EQ(find_difference(FlatVersion(*map, original).items, game.items), "");
    }

    /// Merges two branches of the file, as `terrazzo merge` does.
    void merge_branches() {
        const auto load_file = [&](const std::string& text) {
            files_->memory->add(path_, text);
            return *load_map(path_, {files_});
        };
        const auto load_branch = [&](std::uint32_t editor_number) {
            Map map = load_file(base_file_);
            RandomEditor editor(map, seed_ + editor_number, ids_);
            for (int i = 0; i < 8; ++i)
                editor.edit(Edits::Any);
            return load_file(to_file(map));
        };
        const Map original = load_file(base_file_);
        const Map ours = load_branch(1);
        const Map theirs = load_branch(2);
        const FlatMap base = FlatVersion(original, original).items;
        const FlatMap our_items = FlatVersion(ours, original).items;
        const FlatMap their_items = FlatVersion(theirs, original).items;
        EXPECT_EQ(compare_maps(ours, load_file(to_file(ours))).text, "");
        EXPECT_TRUE(our_items == base || !compare_maps(original, ours).changes.empty());

        Result<MapMerge> merge = merge_maps(original, ours, theirs, Loader({files_}));
        ASSERT_TRUE(merge) << merge.error().text();
        if (!merge->conflicts.empty())
            merge->map.remove_layer(*merge->map.find_layer("Merge conflicts"));
        const FlatMap actual = FlatVersion(load_file(to_file(merge->map)), original).items;
        const FlatMap ours_win = merge_flat_maps(base, our_items, their_items);
        // Where the result depends on which side wins, there is a conflict.
        EXPECT_TRUE(ours_win == merge_flat_maps(base, their_items, our_items) || !merge->conflicts.empty());
        const auto is_about_a_value = [](const MergeConflict& conflict) {
            return !conflict.field.empty() && conflict.field != "order";
        };
        if (std::ranges::all_of(merge->conflicts, is_about_a_value)) {
            EXPECT_EQ(find_difference(actual, ours_win), "");
        }
        for (const FlatMap* side : {&our_items, &their_items})
            for (const auto& [uid, fields] : *side)
                EXPECT_TRUE(actual.contains(uid) || (base.contains(uid) && base.at(uid) == fields))
                    << uid << "\nours:\n"
                    << compare_maps(original, ours).text << "theirs:\n"
                    << compare_maps(original, theirs).text;
    }

private:
    std::string to_file(Map map) const {
        map.source_details = {};
        std::string text = *map_text(map, path_, {.syntax = Syntax::Xml, .encoding = Encoding::Zstd});
        return ids_ == Ids::Present ? text : remove_ids(std::move(text));
    }

    void edit(Map& map, std::uint32_t editor_number, Edits edits) const {
        RandomEditor editor(map, seed_ + editor_number, ids_);
        for (int i = 0; i < (edits == Edits::Any ? 25 : 8); ++i)
            editor.edit(edits);
    }

    static Map& visit(StreamedWorld& world) {
        world.set_focus({0, 0, 64, 64});
        world.finish_loading();
        return world.levels().front().level->map();
    }

    static void leave(StreamedWorld& world) {
        world.set_focus({1e12, 0, 64, 64});
        wait_for_event(world, Kind::MapUnloaded);
    }

    std::shared_ptr<OverlayFiles> files_;
    std::string path_;
    std::uint32_t seed_;
    Ids ids_;
    Edits designer_edits_;
    std::string base_file_;
};

TEST(MergeProperty, AgreesWithAReferenceThroughSnapshotsReloadsUnloadingAndBranches) {
    const auto files = std::make_shared<OverlayFiles>();
    files->memory = LevelFixture(MapText{.objects = linked_objects,
                                         .more_layers = R"(<group id="3"><objectgroup id="4"/></group>)"})
                        .memory;
    const Map map = *load_map("game/map.tmx", {files});
    const char* seed_count = std::getenv("TERRAZZO_TEST_SEEDS");
    for (int seed = 0; seed < (seed_count ? std::stoi(seed_count) : 60) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        MergeTrial trial(map, files, seed);
        trial.run();
        trial.merge_branches();
    }
}

/// Set TERRAZZO_TEST_MAPS to a directory to run it on the maps there.
TEST(MergeProperty, HoldsForADirectoryOfMaps) {
    const char* variable = std::getenv("TERRAZZO_TEST_MAPS");
    std::vector<std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(
             variable ? variable : TERRAZZO_SOURCE_DIR "/examples/assets/tactics"))
        paths.push_back(entry.path());
    std::ranges::sort(paths);
    std::uint32_t trial_count = 0;
    for (const std::filesystem::path& path : paths) {
        SCOPED_TRACE(path);
        const bool is_map_file =
            path.extension() == ".tmx" || path.extension() == ".tmj" || path.extension() == ".json";
        const Result<Map> map = is_map_file ? load_map(path) : Diagnostic{};
        for (int round = 0; map && round < 6; ++round) {
            SCOPED_TRACE(trial_count);
            MergeTrial trial(*map, std::make_shared<OverlayFiles>(), trial_count++);
            trial.run();
            trial.merge_branches();
        }
    }
    EXPECT_GT(trial_count, 0U);
    RecordProperty("trial_count", static_cast<int>(trial_count));
}

} // namespace
} // namespace tz::test
