#include "fixture.hpp"
#include "support/model_difference.hpp"

#include <rapidcheck.h>

#include <random>

namespace tz::test {
namespace {

using Saving = InMemoryFiles;

class RandomMaps {
public:
    RandomMaps(unsigned seed, std::shared_ptr<const Tileset> tiles)
        : random_(seed), tiles_(std::move(tiles)) {}

    Map make() {
        Map map({{1 + next_int(40), 1 + next_int(40)},
                 {16, 8},
                 choose<Orientation>(5),
                 next_bool(),
                 choose<RenderOrder>(4),
                 choose<StaggerAxis>(2),
                 choose<StaggerIndex>(2),
                 next_int(9),
                 {next_int(3), -next_int(3)}});
        map.class_name = text();
        map.properties = properties(0);
        map.background = color();
        map.parallax_origin = {real(), real()};
        map.storage = {choose<Encoding>(6),
                       next_int(8) - 1,
                       {4 + next_int(30), 4 + next_int(30)},
                       {"out/a.lua", text()}};
        map.add_tileset(collection());
        map.add_tileset(tiles_);
        for (int i = next_int(5); i > 0; --i)
            map.add_layer(layer(map, 0));
        return map;
    }

private:
    int next_int(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
    bool next_bool() { return next_int(2) == 0; }
    template <class Enum>
    Enum choose(int count) {
        return static_cast<Enum>(next_int(count));
    }
    double real() {
        return next_bool() ? next_int(3) : std::ldexp(next_int(2'000'000'000) - 1e9, next_int(120) - 80) / 3;
    }
    std::optional<Color> color() {
        return next_bool() ? std::nullopt
                           : std::optional(Color{choose<std::uint8_t>(256), 2, 3, choose<std::uint8_t>(256)});
    }
    std::string text() {
        constexpr std::array pieces{"a",   " ", "\n", "\r",  "\t",           "<&\">",
                                    "\\/", "é", "😀", "]]>", "\"data\":[1]", "0"};
        std::string all;
        for (int i = next_int(4); i > 0; --i)
            all += pieces[next_int(pieces.size())];
        return all;
    }

    Value::Data data(int depth) {
        switch (choose<ValueType>(depth < 3 ? 9 : 7)) {
        case ValueType::String: return text();
        case ValueType::Int: return static_cast<int>(random_());
        case ValueType::Float: return real();
        case ValueType::Bool: return next_bool();
        case ValueType::Color: return color();
        case ValueType::File:
            return FilePath{std::array{"", "a b/é.png", "out", "https://example.org/x"}[next_int(4)]};
        case ValueType::Object: return ObjectId{next_int(5)};
        case ValueType::Class: return properties(depth + 1);
        default:
            if (next_bool())
                return ValueList();
            return ValueList{{data(depth + 1), text()}, {data(depth + 1)}};
        }
    }

    Properties properties(int depth) {
        Properties all;
        for (int i = next_int(4); i > 0; --i)
            all.set(text(), {data(depth), next_bool() ? text() : ""});
        return all;
    }

    std::shared_ptr<const Tileset> collection() {
        Tileset set{.name = text(),
                    .tile_size = {64, 64},
                    .properties = properties(0),
                    .tile_offset = {next_int(3), -next_int(3)},
                    .object_alignment = choose<Alignment>(10),
                    .transformations = {next_bool(), next_bool(), next_bool(), next_bool()}};
        for (int i = next_int(4); i > 0; --i) {
            Tile& tile = set.tiles.declare(static_cast<TileId>(next_int(30)));
            tile = {tile.id,
                    text(),
                    real(),
                    properties(0),
                    tiles_->image,
                    {next_int(4), 1, 2, 3},
                    {{1, std::chrono::milliseconds(next_int(99))}},
                    std::make_shared<Layer>(Layer{.content = ObjectLayer({shape()})})};
        }
        set.wang_sets = {{text(),
                          text(),
                          choose<WangType>(3),
                          {},
                          {{text(), text(), {1, 2, 3}, 4, real(), properties(0)}},
                          {{2, {0, 1, 0, 0, 1}}},
                          properties(0)}};
        return std::make_shared<Tileset>(std::move(set));
    }

    Object shape() {
        Object object{.shape = choose<Shape>(7),
                      .visible = next_bool(),
                      .name = text(),
                      .class_name = text(),
                      .position = {real(), real()},
                      .size = {real(), real()},
                      .rotation = real(),
                      .opacity = real(),
                      .properties = properties(0)};
        if (object.shape == Shape::Polygon || object.shape == Shape::Polyline)
            object.points = {{real(), real()}, {real(), real()}};
        if (object.shape == Shape::Text)
            object.text = std::make_shared<Text>(Text{text(), text(), next_int(30), color().value_or(Color{}),
                                                      choose<HorizontalAlignment>(4),
                                                      choose<VerticalAlignment>(3), next_bool(), next_bool(),
                                                      next_bool(), next_bool(), next_bool(), next_bool()});
        return object;
    }

    TileRef tile(const Map& map) { return {map.tilesets()[next_int(2)], static_cast<TileId>(next_int(40))}; }

    Layer layer(Map& map, int depth) {
        Layer result{.name = text(),
                     .class_name = text(),
                     .style = {next_bool(),
                               real(),
                               color().value_or(white),
                               {real(), real()},
                               {real(), real()},
                               choose<BlendMode>(13)},
                     .properties = properties(0),
                     .locked = next_bool(),
                     .position = {next_int(2), -next_int(2)}};
        const int kind = next_int(depth < 2 ? 4 : 3);
        if (kind == 0) {
            const Size size = map.layout.size;
            for (int i = next_int(200); i > 0; --i) {
                const Point at = map.layout.infinite ? Point{next_int(99) - 50, next_int(99) - 50}
                                                     : Point{next_int(size.width), next_int(size.height)};
                result.tiles()->set(at, map.cell(tile(map), choose<Flips>(16)));
            }
        } else if (kind == 1) {
            result.content = ObjectLayer(
                {shape(), shape(), {.flips = choose<Flips>(16), .size = {3, 4}, .tile = tile(map)}});
        } else if (kind == 2) {
            result.content = ImageLayer{next_bool() ? tiles_->image : ImageRef(), next_bool(), next_bool()};
        } else {
            result.content = GroupLayer{{layer(map, depth + 1), layer(map, depth + 1)}};
        }
        return result;
    }

    std::mt19937 random_;
    std::shared_ptr<const Tileset> tiles_;
};

TEST_F(Saving, RandomMapsRoundTripAcrossSyntaxesAndDirectories) {
    const auto tiles = get_value(Loader(options).load_tileset("tiles.tsx"));
    EXPECT_TRUE(rc::check([&](unsigned seed, bool minimize) {
        const Map original = RandomMaps(seed, tiles).make();
        Map current = original;
        for (const char* path : {"out/a.tmx", "b/c/d.tmj", "e.js", "f.tmx"}) {
            current = load(get_value(map_text(current, path, {.minimize = minimize})), path);
            RC_ASSERT(find_difference(original, current) == "");
        }
    }));
}

TEST_F(Saving, TheComparisonDetectsAChange) {
    const auto with = [&](const char* cells) {
        return load(make_xml_map(tiles_entry + make_csv_layer(cells)));
    };
    EXPECT_EQ(find_difference(with("1,0,0,0"), with("2,0,0,0")), "layers[0].tile");
    EXPECT_EQ(find_difference(with("1,0,0,0"), with("1,0,0,1")), "layers[0].cells");
}

const std::string tiled_xml = R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" tiledversion="1.12.2" orientation="orthogonal" renderorder="right-down" width="2" height="2" tilewidth="16" tileheight="16" infinite="0" nextlayerid="3" nextobjectid="2">
 <tileset firstgid="1" source="tiles.tsx"/>
 <layer id="1" name="Ground" width="2" height="2">
  <data encoding="csv">
1,2,
0,4
</data>
 </layer>
 <objectgroup draworder="index" id="2" name="Things">
  <object id="1" template="box.tx" x="0.1" y="1234.56789" rotation="0">
   <properties>
    <property name="note">a
b</property>
   </properties>
  </object>
 </objectgroup>
</map>
)";

TEST_F(Saving, XmlLayoutMatchesTiled) {
    files->add("box.tx", R"(<template><object name="box" width="4" height="4"/></template>)");
    Map map = load(tiled_xml);
    EXPECT_EQ(get_value(map_text(map, "map.tmx")), tiled_xml);
    map.edit_object(ObjectId{1}, [](Object& box) { box.name = "chest"; });
    EXPECT_THAT(get_value(map_text(map, "map.tmx")), HasSubstr(R"(template="box.tx" name="chest")"));
    map.edit_object(ObjectId{1}, [](Object& box) { box.name = ""; });
    EXPECT_THAT(get_error_text(map_text(map, "map.tmx")),
                HasSubstr("layer \"Things\", object 1: a file cannot give an instance an empty name"));
}

TEST_F(Saving, JsonLayoutMatchesTiled) {
    const std::string text = get_value(
        map_text(load(make_xml_map(tiles_entry + make_csv_layer("1,2,0,4"), "class='é/'")), "map.tmj"));
    EXPECT_THAT(text, ::testing::StartsWith(R"({ "class":"\u00e9\/",
 "compressionlevel":-1,
 "height":2,
 "infinite":false,
 "layers":[
        {
         "data":[1, 2,
            0, 4],
         "height":2,)"));
    EXPECT_THAT(text, ::testing::EndsWith(" \"width\":2\n}"));
}

TEST_F(Saving, DataUnrepresentableInJsonIsAnError) {
    Map map({.size = {1, 1}, .tile_size = {8, 8}});
    const ImageRef image{.embedded = std::make_shared<std::string>(make_png_header(3, 4)), .size = {3, 4}};
    map.add_layer({"Sky", ImageLayer{image}});
    EXPECT_EQ(find_difference(map, load(get_value(map_text(map, "map.tmx")))), "");
    EXPECT_THAT(get_error_text(map_text(map, "map.tmj")),
                HasSubstr("layer \"Sky\": JSON cannot hold an embedded image"));
    map.layers.clear();
    map.properties.set("range", {HUGE_VAL});
    EXPECT_EQ(find_difference(map, load(get_value(map_text(map, "map.tmx")))), "");
    EXPECT_THAT(get_error_text(map_text(map, "map.tmj")), HasSubstr("inf, which JSON cannot hold"));
}

TEST_F(Saving, TemplatesAndTilesetsChangeSyntaxAndDirectory) {
    files->add("a.tx", "<template>" + tiles_entry + "<object name='n' gid='1073741827'/></template>");
    const Loader loader(options);
    files->add("x/a.tj", get_value(template_text(*get_value(loader.load_template("a.tx")), "x/a.tj")));
    const Object object = get_value(loader.load_template("x/a.tj"))->object;
    EXPECT_EQ(object.tile, (TileRef{get_value(loader.load_tileset("tiles.tsx")), 2}));
    EXPECT_EQ(object.flips, Flips::Vertical);
    EXPECT_THAT(get_value(tileset_text(*object.tile.tileset, "x/t.tsj")),
                HasSubstr(R"("image":"..\/tiles.png")"));
}

TEST_F(Saving, AnAtlasWithoutItsImageKeepsItsTileCount) {
    const Map map =
        load(make_xml_map(R"(<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="12" columns="4">
<image source="absent.png" width="64" height="48"/></tileset>)"));
    EXPECT_THAT(get_value(map_text(map, "map.tmx")), HasSubstr(R"(tilecount="12" columns="4")"));
}

TEST_F(Saving, AnAtlasKeepsItsSettingsAndItsDisplayOrder) {
    const Map map =
        load(make_xml_map(R"(<tileset firstgid="1" tilewidth="32" tileheight="32" backgroundcolor="#010203"
        tilerendersize="grid" fillmode="preserve-aspect-fit"><grid orientation="isometric" width="8" height="4"/>
        <image source="tiles.png" trans="ff00fe"/><tile id="3"/><tile id="0"/></tileset>
        <tileset firstgid="9" tilewidth="32" tileheight="32"><image source="tiles.png"/><tile id="0"/><tile id="1" type="A"/>
        </tileset><objectgroup color="#040506"/>)"));
    for (const char* path : {"map.tmx", "map.tmj"}) {
        const Map reloaded = load(get_value(map_text(map, path)));
        EXPECT_EQ(find_difference(map, reloaded), "");
        std::vector<TileId> order;
        std::ranges::transform(reloaded.tilesets()[0]->tiles, std::back_inserter(order), &Tile::id);
        EXPECT_THAT(order, ElementsAre(3, 1, 2, 0));
        EXPECT_EQ(reloaded.tilesets()[1]->tiles.size(), 1U);
    }
}

TEST_F(Saving, ADetachedInstanceCopiesInheritedFields) {
    files->add("a.tx", R"(<template><object name="box" type="Crate"><properties><property name="a" value="1"/>
        <property name="b" value="2"/></properties></object></template>)");
    const Map map =
        load(make_xml_map(R"(<objectgroup><object template="a.tx"><properties><property name="b" value="3"/>
        </properties></object></objectgroup>)"));
    const Object object = get_object(load(get_value(map_text(map, "map", {.detach_templates = true}))));
    EXPECT_EQ(object.from_template, nullptr);
    EXPECT_EQ(object.name + object.class_name, "boxCrate");
    EXPECT_EQ(object.properties, (Properties{{"a", {"1"}}, {"b", {"3"}}}));
}

TEST_F(Saving, ChunksAreClippedToTheCoordinateRange) {
    Map map = load(make_xml_map(tiles_entry + make_csv_layer("1,0,0,0")));
    map.layout.infinite = true;
    map.storage.chunk_size = {33, 7};
    constexpr int far = TileLayer::max_cell;
    for (const Point corner : {Point{-far, -far}, Point{far - 1, far - 1}})
        map.layers[0].tiles()->set(corner, map.layers[0].tiles()->at({}));
    for (const char* path : {"map.tmx", "map.tmj"})
        EXPECT_EQ(find_difference(map, load(get_value(map_text(map, path)))), "");
}

TEST_F(Saving, ATileWithoutAnImageKeepsItsArea) {
    const Map map = load(
        make_xml_map(R"(<tileset firstgid="1"><tile id="0" x="1" y="2" width="3" height="4"/></tileset>)"));
    const Map reloaded = load(get_value(map_text(map, "map")));
    ASSERT_TRUE(reloaded.tilesets()[0]->contains(0));
    EXPECT_EQ(reloaded.tilesets()[0]->tiles.find(0)->image_area, (IntRect{1, 2, 3, 4}));
}

TEST_F(Saving, AnInstanceThatAddsATileKeepsItsSize) {
    files->add("a.tx", "<template><object/></template>");
    const Map map =
        load(make_xml_map(tiles_entry + R"(<objectgroup><object template="a.tx" gid="1"/></objectgroup>)"));
    EXPECT_EQ(get_object(map).size, (Vec2{16, 16}));
    EXPECT_EQ(find_difference(map, load(get_value(map_text(map, "map")))), "");
}

} // namespace
} // namespace tz::test
