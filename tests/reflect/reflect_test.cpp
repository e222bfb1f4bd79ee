#include "support/level_maps.hpp"

#include <terrazzo/reflect.hpp>
#ifdef TERRAZZO_HAS_ENTT
#include <terrazzo/adapters/entt.hpp>
#endif

// clang-format off
namespace tz::test {
namespace {

enum class Mood { Calm = -1, Angry = 4, Asleep [[=named("Fast asleep")]], Count [[=ignored]] };
enum class [[=as_flags, =stored_as_int]] Element { None = 0, Fire = 2, Ice = 8, All = 10 };

struct Creature {
    [[=required]] std::string title;
};

struct [[=named("Monster"), =ClassUse::Object]] Enemy : Creature {
    [[=named("hit points")]] int hp = 10;
    Mood mood = Mood::Angry;
    Element immunities = Element::Ice;
    Color color = white;
    Vec2 velocity;
    std::vector<ObjectId> patrol;
    [[=ignored]] const char* cry = "growl";
};

struct Dialogue {
    std::string line;
    std::vector<Dialogue> replies;
};

struct Written {
    int value = 0;
};
constexpr auto describe(Tag<Written>) {
    return describe_class("ByHand", member("amount", &Written::value));
}

struct Runtime {
    const char* text = nullptr;
};
static_assert(!Described<Runtime> && !Described<Color> && !Described<Entity> && !Described<std::array<int, 2>>);

template <class T>
Result<T> read_properties(const Properties& properties) {
    return read_as<T>(PropertyView({&properties}, nullptr));
}

TEST(Reflection, ReadsMembersByTheirNamesAndAnnotations) {
    const Result<Enemy> enemy = read_properties<Enemy>({{"title", {"Orc"}},
                                                        {"hit points", {3}},
                                                        {"mood", {"Fast asleep"}},
                                                        {"immunities", {"Fire,Ice"}},
                                                        {"velocity", {Properties{{"y", {2.5}}}}},
                                                        {"patrol", {ValueList{{ObjectId{7}}}}},
                                                        {"cry", {1}}});
    ASSERT_TRUE(enemy) << enemy.error().text();
    EXPECT_EQ(enemy->title, "Orc");
    EXPECT_EQ(enemy->hp, 3);
    EXPECT_EQ(enemy->mood, Mood::Asleep);
    EXPECT_EQ(enemy->immunities, Element::All);
    EXPECT_EQ(enemy->velocity, (Vec2{0, 2.5}));
    EXPECT_THAT(enemy->patrol, ElementsAre(ObjectId{7}));
    EXPECT_STREQ(enemy->cry, "growl");
}

TEST(Reflection, AStoredNumberIsTheIndexOrTheBitInTiled) {
    const Result<Enemy> enemy = read_properties<Enemy>({{"title", {""}}, {"mood", {0}}, {"immunities", {1}}});
    EXPECT_EQ(enemy->mood, Mood::Calm);
    EXPECT_EQ(enemy->immunities, Element::Fire);
}

TEST(Reflection, ReportsAMissingRequiredMemberAndAnIgnoredEnumerator) {
    EXPECT_THAT(read_properties<Enemy>({}).error().message, HasSubstr("\"title\" is missing"));
    EXPECT_THAT(read_properties<Enemy>({{"title", {""}}, {"mood", {"Count"}}}).error().message, HasSubstr("mood"));
}

TEST(Reflection, ReadsARecursiveStruct) {
    const Result<Dialogue> dialogue = read_properties<Dialogue>({{"replies", {ValueList{{Properties{{"line", {"No"}}}}}}}});
    EXPECT_EQ(dialogue->replies.at(0).line, "No");
}

TEST(Reflection, AWrittenDescriptionWins) {
    EXPECT_EQ(read_properties<Written>({{"value", {1}}, {"amount", {2}}})->value, 2);
}

TEST(Reflection, ExportsTypesWithTheirDefaults) {
    const Project project = project_of<Enemy>();
    const ClassType* type = project.find_class("Monster", ClassUse::Object);
    ASSERT_TRUE(type);
    EXPECT_EQ(type->uses, ClassUse::Object);
    EXPECT_EQ(type->members.size(), 7U);
    EXPECT_EQ(*type->members.find("hit points"), Value{10});
    EXPECT_EQ(*type->members.find("mood"), (Value{"Angry", "Mood"}));
    EXPECT_EQ(*type->members.find("immunities"), (Value{2, "Element"}));
    EXPECT_THAT(project.find_enum("Mood")->values, ElementsAre("Calm", "Angry", "Fast asleep"));
    EXPECT_THAT(project.find_enum("Element")->values, ElementsAre("Fire", "Ice"));
}

struct Link {
    Entity target = Entity::None;
};

TEST(Reflection, SpawningResolvesEntityMembers) {
    Spawner spawner;
    Link link;
    spawner.on("Switch", [&](const Spawn& spawn) { link = *spawn.read<Link>(); });
    spawner.on("Door", [](const Spawn&) {});
    Level level = LevelFixture().level();
    level.spawn(spawner);
    EXPECT_NE(link.target, Entity::None);
    EXPECT_EQ(link.target, level.entity_of(ObjectId{2}));
}

#ifdef TERRAZZO_HAS_ENTT
struct Wire {
    entt::entity target = entt::null;
};

TEST(Reflection, FillsEnttComponents) {
    entt::registry registry;
    EnttSpawner spawner(registry);
    spawner.blueprint<Wire, Runtime>("Switch");
    spawner.blueprint<Runtime>("Door");
    Level level = LevelFixture().level();
    level.spawn(spawner);
    EXPECT_EQ(registry.get<Wire>(to_entt(level.entity_of(ObjectId{1}))).target, to_entt(level.entity_of(ObjectId{2})));
}
#endif

} // namespace
} // namespace tz::test
// clang-format on
