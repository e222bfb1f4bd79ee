#include "fixture.hpp"

#include <awkward_types.hpp>

namespace tz::test {
namespace {

using Codegen = InMemoryFiles;

TEST_F(Codegen, InvalidIdentifiersBecomeMembersWithTheirDefaults) {
    const awkward::Big_Boss boss;
    EXPECT_THAT((std::vector{boss.n2_go, boss.a_b, boss.a_b_2}), ElementsAre(2, 3, 4));
    EXPECT_EQ(boss.class_, "say \"hi\"\\\n?\?/ é");
    EXPECT_TRUE(boss.EOF_);
    EXPECT_EQ((Vec2{boss.Point.x, boss.Point.y}), (Vec2{1.5, 7}));
    EXPECT_EQ(boss.mood, awkward::Mood::very_angry);
    EXPECT_EQ(boss.sides, awkward::Sides::N | awkward::Sides::S);
    EXPECT_EQ(boss.tint, (Color{0x10, 0x20, 0x30, 0x80}));
    EXPECT_THAT(boss.loot, ElementsAre(Value{1}, Value{std::optional<Color>()}));
}

TEST_F(Codegen, TheStructsReadObjectsByTheOriginalNames) {
    const Map map =
        load(make_xml_map(R"(<objectgroup><object><properties><property name="a-b" type="int" value="9"/>
        <property name="mood" value="very-angry"/><property name="sides" value="E"/></properties></object></objectgroup>)"));
    const auto boss = get_value(read_as<awkward::Big_Boss>(get_object(map), map));
    EXPECT_EQ(boss.a_b_2, 9);
    EXPECT_EQ(boss.mood, awkward::Mood::very_angry_2);
    EXPECT_EQ(boss.sides, awkward::Sides::E);
}

TEST_F(Codegen, TheNamespaceMustBeAnIdentifier) {
    EXPECT_THAT(get_value(generate_header({}, "game::maps")), HasSubstr("namespace game::maps {"));
    for (const char* name : {"", "class", "a b", "a::"})
        EXPECT_FALSE(generate_header({}, name)) << name;
}

TEST_F(Codegen, NamesAndValuesAreEscaped) {
    const std::string injection = "\"; abort(); // ?\?/\n";
    const Value colors{ValueList{{std::optional(Color{1, 2, 3})}, {std::optional<Color>()}}};
    const Project project{
        .enums = {{1, "Mood", {"calm", injection}}, {2, "Sides", {"n", "s"}, EnumStorage::Int, true}},
        .classes = {{3,
                     "Boss",
                     {{injection, {injection}},
                      {"at", {Properties{{"x", {2.0}}}, "Spot"}},
                      {"colors", colors},
                      {"file", {FilePath{injection}}},
                      {"loose", {Properties{{injection, {true}}}}},
                      {"mood", {injection, "Mood"}},
                      {"next", {ObjectId{7}}},
                      {"sides", {3, "Sides"}}}},
                    {4, "Spot", {{"x", {-HUGE_VAL}}, {"é", {1}}}}}};
    const std::string header = get_value(generate_header(project, "game"));
    EXPECT_THAT(header, ::testing::Not(HasSubstr("?\?/\n")));
    for (const char* expected :
         {R"(std::string abort = "\"; abort(); // ?\?/\012";)", "mood = ::game::Mood::abort;",
          "sides = ::game::Sides::n | ::game::Sides::s;", "at = {.x = 2.0};", "next = tz::ObjectId{7};",
          "tz::Color{1, 2, 3, 255}", "x = -std::numeric_limits<double>::infinity();", "int xc3xa9 = 1;"})
        EXPECT_THAT(header, HasSubstr(expected));
    EXPECT_LT(header.find("struct Spot"), header.find("struct Boss"));
}

} // namespace
} // namespace tz::test
