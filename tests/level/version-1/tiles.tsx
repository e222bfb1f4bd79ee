<tileset name="tiles" tilewidth="2" tileheight="2">
 <image source="tiles.ppm"/>
 <tile id="2" type="Spike"/>
</tileset>
