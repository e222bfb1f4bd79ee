<tileset name="collection" tilewidth="32" tileheight="32" columns="0" tilerendersize="grid" fillmode="preserve-aspect-fit">
<grid orientation="isometric" width="32" height="16"/>
<tile id="4" x="1" y="2" width="8" height="9"><image source="../../../examples/assets/physics/ball.png"/></tile>
<tile id="0"><image source="../../../examples/assets/physics/bumpers/small.png" width="16" height="16"/>
<objectgroup><object x="0" y="0"><properties><property name="collision" value="platform"/></properties><polyline points="0,0 8,1 16,0"/></object></objectgroup></tile>
</tileset>
