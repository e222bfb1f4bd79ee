#pragma once

#include <string_view>

namespace tz::format {

/// Replaces the tileset of special rule tiles that is built into Tiled. The images are original.
inline constexpr std::string_view automap_tileset = R"(
<tileset name="AutoMap Rules" tilewidth="32" tileheight="32" tilerendersize="grid"
         fillmode="preserve-aspect-fit">
 <image format="png"><data encoding="base64">
  iVBORw0KGgoAAAANSUhEUgAAAKAAAAAgBAMAAABnUW7GAAAAFVBMVEUAAADIPDyCgoI8oFpGeMjSlij///+oY6/SAAAAAXRSTl
  MAQObYZgAAAFxJREFUeNpjYBj8QBAFMDAooQAGBmMUwMDgggIYGEJRwKiBQ9bANCiAGQjjwwwEsQeZgRDvjhqIZCBMA5KBaWnD
  ysBQhKE0MpDSSBk1kPLCYeANHK1ThryBgx0AAExauHi2pwwBAAAAAElFTkSuQmCC
 </data></image>
 <tile id="0"><properties><property name="MatchType" value="Negate"/></properties></tile>
 <tile id="1"><properties><property name="MatchType" value="Ignore"/></properties></tile>
 <tile id="2"><properties><property name="MatchType" value="NonEmpty"/></properties></tile>
 <tile id="3"><properties><property name="MatchType" value="Empty"/></properties></tile>
 <tile id="4"><properties><property name="MatchType" value="Other"/></properties></tile>
</tileset>)";

} // namespace tz::format
