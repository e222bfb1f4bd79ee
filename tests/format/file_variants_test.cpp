/// Every variation that editors and tools produce loads as the same map as the reference file.

#include "fixture.hpp"
#include "support/model_difference.hpp"
#include "support/temporary_directory.hpp"

namespace tz::test {
namespace {

const std::string reference_xml = R"(<?xml version="1.0" encoding="UTF-8"?>
<map width="2" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="./tiles.tsx"/>
<layer id="1" name="Größe" width="2" height="2"><data encoding="csv">
1,0,
3,16
</data></layer>
<layer id="2" width="2" height="2"><data encoding="base64">AQAAAAAAAAADAAAAEAAAAA==</data></layer>
<objectgroup id="3"><object id="1" x="1.5" y="2"><properties><property name="note">one
two</property></properties></object></objectgroup>
</map>
)";

const std::string reference_json = R"({"type":"map","width":2,"height":2,"tilewidth":16,"tileheight":16,
"tilesets":[{"firstgid":1,"source":"./tiles.tsx"}],"layers":[
{"id":1,"name":"Größe","type":"tilelayer","width":2,"height":2,"data":[1,0,
3,16]},
{"id":2,"type":"tilelayer","width":2,"height":2,"encoding":"base64","data":"AQAAAAAAAAADAAAAEAAAAA=="},
{"id":3,"type":"objectgroup","objects":[{"id":1,"x":1.5,"y":2,"properties":[{"name":"note","value":"one\ntwo"}]}]}]}
)";

std::string replace_all(std::string text, std::string_view old, std::string_view with) {
    EXPECT_THAT(text, HasSubstr(old));
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size())
        text.replace(at, old.size(), with);
    return text;
}

std::string encode_latin1(const std::string& text) {
    return replace_all(text, "öß", "\xF6\xDF");
}

std::string encode_utf16(const std::string& text, std::endian order) {
    std::string bytes = order == std::endian::little ? "\xFF\xFE" : "\xFE\xFF";
    for (const char c : encode_latin1(text))
        bytes += order == std::endian::little ? std::string{c, '\0'} : std::string{'\0', c};
    return bytes;
}

class FileVariant : public InMemoryFiles {
protected:
    void expect_same(const std::string& text, const std::string& path = "map") {
        const Result<Map> map = try_load(text, path);
        ASSERT_TRUE(map) << map.error().text() << '\n' << text;
        EXPECT_THAT(map.warnings(), IsEmpty()) << text;
        EXPECT_EQ(find_difference(reference, *map), "") << text;
    }

    const Map reference = load(reference_xml);
};

TEST_F(FileVariant, TheReferenceFilesHaveTheExpectedContent) {
    EXPECT_EQ(reference.layers[0].name, "Größe");
    EXPECT_EQ(get_tile_id(reference, {1, 1}), 15);
    EXPECT_EQ(reference.layers[1].tiles()->at({0, 1}), reference.layers[0].tiles()->at({0, 1}));
    EXPECT_EQ(*properties_of(get_object(reference), nullptr).get<std::string>("note"), "one\ntwo");
    expect_same(reference_json);
}

TEST_F(FileVariant, LineEndingsAndAByteOrderMark) {
    for (const std::string& text : {reference_xml, reference_json}) {
        expect_same(replace_all(text, "\n", "\r\n"));
        expect_same(replace_all(text, "\n", "\r"));
        expect_same("\xEF\xBB\xBF" + replace_all(text, "\n", "\r\n") + "\r\n\r\n");
    }
}

TEST_F(FileVariant, XmlInAnotherEncoding) {
    for (const std::endian order : {std::endian::little, std::endian::big}) {
        expect_same(encode_utf16(replace_all(reference_xml, "UTF-8", "UTF-16"), order));
        expect_same(encode_utf16(replace_all(reference_xml, "\n", "\r\n"), order));
        EXPECT_THAT(error(encode_utf16(replace_all(reference_xml, "1.5", "&#0;"), order)),
                    HasSubstr("map:9: error"));
    }
    expect_same(encode_latin1(replace_all(reference_xml, "UTF-8", "ISO-8859-1")));
}

TEST_F(FileVariant, AnUndeclaredEncodingIsRejected) {
    for (const std::string& text : {encode_latin1(reference_xml), encode_latin1(reference_json),
                                    encode_utf16(reference_json, std::endian::little)})
        EXPECT_THAT(error(text), HasSubstr("UTF-8"));
}

TEST_F(FileVariant, KeysAttributesAndElementsInAnyOrder) {
    expect_same(R"(<map tileheight='16' tilewidth='16' height='2' width='2'>
<layer height='2' width='2' name='Gr&#246;&#xDF;e' id='1'><data encoding='csv'>1,0,3,16</data></layer>
<layer height='2' id='2' width='2'><data encoding='base64'>AQAAAAAAAAADAAAAEAAAAA==</data></layer>
<objectgroup id='3'><object y='2' x='1.5' id='1'><properties><property value='one&#10;two' name='note'/>
</properties></object></objectgroup><tileset source='tiles.tsx' firstgid='1'></tileset></map>)");
    expect_same(
        R"({"layers":[{"data":[1,0,3,16],"height":2,"width":2,"type":"tilelayer","name":"Gr\u00f6\u00DFe","id":1},
{"data":"AQAAAAAAAAADAAAAEAAAAA==","encoding":"base64","height":2,"width":2,"type":"tilelayer","id":2},
{"objects":[{"properties":[{"value":"one\ntwo","name":"note"}],"y":2.0,"x":15e-1,"id":1}],"type":"objectgroup","id":3}],
"tilesets":[{"source":"tiles.tsx","firstgid":1}],"tileheight":16,"tilewidth":16,"height":2,"width":2,"type":"map"})");
}

TEST_F(FileVariant, CommentsCdataAndADoctype) {
    expect_same(replace_all(reference_xml, "><", "><!-- <layer> --><"));
    expect_same(
        replace_all(reference_xml, "<map ", "<!DOCTYPE map SYSTEM \"map.dtd\">\n<!-- Mine -->\n<map "));
    expect_same(replace_all(reference_xml, "3,16", "<!-- 9,9, -->3,<![CDATA[16]]>"));
    expect_same(replace_all(reference_xml, "one\ntwo", "<![CDATA[one\n]]>two"));
    EXPECT_THAT(error(replace_all(reference_json, "\"layers\":[", "\"layers\":[ // Mine")),
                HasSubstr("a comment"));
}

TEST_F(FileVariant, WrappedBase64AndLooseCsv) {
    expect_same(replace_all(reference_xml, "AQAAAAAAAAAD", "\r\n\tAQAAA\r\n\tAAAAAA\r\n\tD"));
    expect_same(replace_all(reference_json, "AQAAAAAAAAAD", "AQAAA\\nAAAAAA\\r\\nD"));
    expect_same(replace_all(reference_xml, "==<", "<"));
    expect_same(replace_all(reference_xml, "3,16\n", "\n\n 3 , 16,\n\n"));
    EXPECT_THAT(error(replace_all(reference_xml, "1,0,\n", "1;0;\n")), HasSubstr("a comma"));
}

TEST_F(FileVariant, IntegersWithADecimalPoint) {
    expect_same(replace_all(replace_all(reference_json, ":2,", ":2.0,"), "16]", "16.0]"));
    const Map map = load(R"({"type":"map","tilesets":[{"firstgid":1.0,"wangsets":[{"colors":[{}],
        "wangtiles":[{"tileid":2.0,"wangid":[0.0,1.0,0.0,0.0,0.0,0.0,0.0,1.0]}]}]}]})");
    EXPECT_THAT(map.tilesets()[0]->wang_sets[0].tiles, ElementsAre(WangTile{2, {0, 1, 0, 0, 0, 0, 0, 1}}));
}

TEST_F(FileVariant, FieldsFromANewerTiled) {
    expect_same(replace_all(replace_all(reference_xml, " id=", " glow='1' id="), "</data>",
                            "</data><glow><a b='c'/></glow>"));
    expect_same(replace_all(reference_json, "\"id\":", R"("glow":{"data":[1,2],"on":[true,null]},"id":)"));
}

TEST_F(FileVariant, AnyExtensionAndBackslashes) {
    for (const std::string& text : {reference_xml, reference_json})
        for (const char* path : {"MAP.TMX", "MAP.TMJ", "map.tmx.bak", "map"})
            expect_same(text, path);
    expect_same(replace_all(reference_xml, "./", "..\\"), "maps/map");
    expect_same(replace_all(reference_json, "./", "..\\\\"), "maps/map");
    EXPECT_THAT(get_value(map_text(reference, "MAP.TMJ")), ::testing::StartsWith("{"));
}

TEST_F(FileVariant, NonAsciiPathsOnDisk) {
    const TemporaryDirectory directory;
    directory.write(u8"Мои карты/tuiles été/石.PNG", make_png_header(64, 64));
    directory.write(u8"Мои карты/tuiles été/a b%20#.TSX",
                    "<tileset tilewidth='16' tileheight='16'><image source='石.PNG'/></tileset>");
    const auto path = directory.write(u8"Мои карты/地図 1",
                                      replace_all(reference_xml, "./tiles.tsx", "tuiles été\\a b%20#.TSX"));
    const Map map = get_value(load_map(path));
    EXPECT_EQ(map.tilesets()[0]->tile_count(), 16U);
    ASSERT_TRUE(save_map(map, directory / u8"ñ.tmj"));
    EXPECT_EQ(find_difference(map, get_value(load_map(directory / u8"ñ.tmj"))), "");
}

} // namespace
} // namespace tz::test
