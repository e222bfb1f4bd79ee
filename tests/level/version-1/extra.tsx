<tileset name="extra" tilewidth="4" tileheight="4">
 <image source="tiles.ppm"/>
</tileset>
