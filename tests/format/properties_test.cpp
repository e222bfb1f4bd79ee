#include "fixture.hpp"

namespace tz::test {
namespace {

enum class Temper { Calm, Angry };
struct Stats {
    int hp = 10;
    float speed = 1.5;
};
struct Enemy {
    std::string title;
    Stats stats;
    Temper temper = Temper::Calm;
    std::vector<Stats> phases;
};

constexpr auto describe(Tag<Temper>) {
    return describe_enum("Temper", "Calm", "Angry");
}
constexpr auto describe(Tag<Stats>) {
    return describe_class("Stats", member("hp", &Stats::hp), member("speed", &Stats::speed));
}
constexpr auto describe(Tag<Enemy>) {
    return describe_class("Enemy", member("title", &Enemy::title, Presence::Required),
                          member("stats", &Enemy::stats), member("temper", &Enemy::temper),
                          member("phases", &Enemy::phases));
}

using TypedProperties = InMemoryFiles;

std::string make_object_map(const std::string& properties) {
    return make_xml_map("<objectgroup><object id='4' name='Orc'><properties>" + properties +
                        "</properties></object></objectgroup>");
}

TEST_F(TypedProperties, EveryTypeIsRead) {
    const Map map = load(make_object_map(R"(<property name="lines">one
 two</property><property name="n" type="int" value="-3"/><property name="on" type="bool" value="False"/>
        <property name="tint" type="color" value=""/><property name="sound" type="file" value="../hit.wav"/>
        <property name="friend" type="object" value="9"/>
        <property name="path" type="list"><item type="int" value="1"/><item type="float" value="2.5"/></property>)"),
                         "maps/map");
    const PropertyView view = properties_of(get_object(map), nullptr);
    EXPECT_EQ(*view.get<std::string_view>("lines"), "one\n two");
    EXPECT_EQ(*view.get<double>("n"), -3);
    EXPECT_FALSE(*view.get<bool>("on"));
    EXPECT_EQ(*view.get<std::optional<Color>>("tint"), std::nullopt);
    EXPECT_EQ(view.get<FilePath>("sound")->path, "hit.wav");
    EXPECT_EQ(*view.get<ObjectId>("friend"), ObjectId{9});
    EXPECT_THAT(*view.get<std::vector<double>>("path"), ElementsAre(1, 2.5));
    EXPECT_TRUE(view.get<std::vector<int>>("path").wrong_type());
    EXPECT_TRUE(view.get<unsigned>("n").wrong_type());
    EXPECT_TRUE(view.get<int>("m").missing());
    EXPECT_EQ(view.get_or("lines", 7), 7);
}

TEST_F(TypedProperties, PrecedenceIsOwnerTemplateTileClass) {
    use_project(
        R"({"propertyTypes":[{"type":"class","name":"C","useAs":["object"],"members":[{"name":"a","value":"class"},
        {"name":"b","value":"class"},{"name":"c","value":"class"},{"name":"d","value":"class"}]}]})");
    files->add("t.tsx", R"(<tileset><tile id="0" type="C"><properties><property name="b" value="tile"/>
        <property name="c" value="tile"/><property name="d" value="tile"/></properties></tile></tileset>)");
    files->add("t.tx", R"(<template><tileset firstgid="1" source="t.tsx"/><object gid="1"><properties>
        <property name="c" value="template"/><property name="d" value="template"/></properties></object></template>)");
    const Map map = load(make_xml_map(
        R"(<objectgroup><object template="t.tx"><properties><property name="d" value="own"/></properties></object></objectgroup>)"));
    const Properties expected{{"a", {"class"}}, {"b", {"tile"}}, {"c", {"template"}}, {"d", {"own"}}};
    EXPECT_EQ(properties_of(get_object(map), map.project.get()).resolved(), expected);
    const Map flat = load(
        get_value(map_text(map, "map", {.detach_templates = true, .resolve_types_and_properties = true})));
    EXPECT_EQ(get_object(flat).properties, expected);
    EXPECT_EQ(get_object(flat).class_name, "C");
    EXPECT_EQ(get_object(flat).tile.tileset, flat.tilesets()[0]);
}

TEST_F(TypedProperties, JsonMembersTakeTheirTypesFromTheProject) {
    use_project(R"({"propertyTypes":[
        {"type":"class","name":"Outer","members":[{"name":"in","type":"class","propertyType":"Inner","value":{"f":2}},
            {"name":"self","type":"class","propertyType":"Outer","value":{}}]},
        {"type":"class","name":"Inner","members":[{"name":"f","type":"float","value":1},{"name":"art","type":"file","value":""},
            {"name":"sides","type":"string","propertyType":"Sides","value":"N,S"}]},
        {"type":"enum","name":"Sides","values":["N","E","S"],"valuesAsFlags":true}]})");
    const Map map =
        load(make_json_map("", R"("properties":[{"name":"a","type":"class","propertytype":"Outer","value":{}},
        {"name":"b","type":"class","propertytype":"Outer","value":{"in":{"art":"x/../y.png"}}}],)"));
    const PropertyView view = properties_of(map);
    EXPECT_EQ(*view.find("a.in.f"), Value{2.0});
    EXPECT_EQ(*view.get<double>("b.in.f"), 1);
    EXPECT_EQ(view.get<FilePath>("b.in.art")->path, "y.png");
    EXPECT_EQ(*view.get<EnumValue>("b.in.sides"), (EnumValue{{"N", "S"}, 5}));
    EXPECT_TRUE(view.get<PropertyView>("a.self").missing());
}

TEST_F(TypedProperties, OldObjectTypesBecomeClasses) {
    files->add(
        "objecttypes.xml",
        R"(<objecttypes><objecttype name="Door" color="#ff0000"><property name="key" type="int" default="3"/></objecttype></objecttypes>)");
    use_project(R"({"objectTypesFile":"objecttypes.xml"})");
    EXPECT_THAT(
        options.project->classes,
        ElementsAre(ClassType{1, "Door", {{"key", {3}}}, ClassUse::Object | ClassUse::Tile, {255, 0, 0}}));
}

TEST_F(TypedProperties, AnObjectIsReadIntoAStruct) {
    const Map map = load(make_object_map(
        R"(<property name="title" value="Chief"/><property name="temper" type="int" value="1"/>
        <property name="stats" type="class"><properties><property name="speed" type="int" value="3"/></properties></property>)"));
    const Enemy enemy = get_value(read_as<Enemy>(get_object(map), map));
    EXPECT_EQ(enemy.title, "Chief");
    EXPECT_EQ(enemy.temper, Temper::Angry);
    EXPECT_EQ(enemy.stats.hp, 10);
    EXPECT_EQ(enemy.stats.speed, 3);
}

TEST_F(TypedProperties, StructMembersAcceptOnlyLosslessConversions) {
    const auto stats = [](const Properties& own) { return read_as<Stats>(PropertyView({&own}, nullptr)); };
    EXPECT_EQ(get_value(stats({{"hp", {"12"}}})).hp, 12);
    EXPECT_EQ(get_value(stats({{"hp", {4.0}}})).hp, 4);
    EXPECT_EQ(get_value(stats({{"speed", {"0.25"}}})).speed, 0.25);
    EXPECT_FALSE(stats({{"hp", {4.5}}}));
    EXPECT_FALSE(stats({{"hp", {"12 or so"}}}));
}

TEST_F(TypedProperties, AStructsErrorNamesTheObjectAndTheMember) {
    const auto get_problem = [&](const std::string& properties) {
        const Map map = load(make_object_map(properties));
        return get_error_text(read_as<Enemy>(get_object(map), map));
    };
    const std::string title = "<property name='title'/>";
    EXPECT_EQ(get_problem(""), R"(map: error: object 4 "Orc": the property "title" is missing)");
    EXPECT_THAT(get_problem(title + "<property name='temper' value='Sad'/>"),
                HasSubstr(R"("temper" is "Sad", which the enum Temper does not have)"));
    EXPECT_THAT(get_problem(title +
                            "<property name='phases' type='list'><item type='class'><properties><property "
                            "name='hp'/></properties></item></property>"),
                HasSubstr(R"("phases[0].hp" is of type string, not int)"));
}

TEST_F(TypedProperties, StructsAreExportedAsTypes) {
    const Project types = project_of<Enemy>();
    use_project(get_value(types_text(types, "types.json")));
    EXPECT_EQ(options.project->classes, types.classes);
    EXPECT_EQ(options.project->find_enum("Temper")->values, (std::vector<std::string>{"Calm", "Angry"}));
    EXPECT_EQ(options.project->find_class("Stats", ClassUse::Property)->members,
              (Properties{{"hp", {10}}, {"speed", {1.5}}}));
    EXPECT_EQ(*options.project->find_class("Enemy", ClassUse::Object)->members.find("temper"),
              (Value{"Calm", "Temper"}));
}

TEST_F(TypedProperties, LegacyTypesGetUniqueIdsAndKeepTheirOrder) {
    files->add("old.xml", "<objecttypes><objecttype name='Old'/></objecttypes>");
    use_project(R"({"objectTypesFile":"old.xml","propertyTypes":[{"id":5,"type":"class","name":"Twin"},
        {"id":1,"type":"enum","name":"Mood"},{"id":2,"type":"class","name":"Twin"}]})");
    use_project(get_value(types_text(*options.project, "game.tiled-project")));
    EXPECT_EQ(options.project->find_class("Twin", ClassUse::Property)->id, 5);
    EXPECT_EQ(options.project->find_class("Old", ClassUse::Object)->id, 6);
}

} // namespace
} // namespace tz::test
