<tileset name="atlas" class="Set" tilewidth="16" tileheight="16" spacing="0" margin="0" objectalignment="center" tilerendersize="tile" fillmode="stretch" backgroundcolor="#102030">
<editorsettings><export target="atlas.lua" format="lua"/></editorsettings>
<tileoffset x="1" y="-2"/>
<grid orientation="orthogonal" width="16" height="16"/>
<transformations hflip="1" vflip="0" rotate="1" preferuntransformed="1"/>
<image source="../../../examples/assets/physics/tiles.png" trans="ff00ff" width="64" height="48"/>
<tile id="0" type="Wall" probability="0.5"><properties><property name="collision" value="solid"/></properties></tile>
<tile id="1"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
<tile id="2"><properties><property name="cost" type="float" value="2.5"/></properties>
<animation><frame tileid="2" duration="100"/><frame tileid="1" duration="50"/></animation></tile>
<tile id="3"><objectgroup><object x="2" y="2" width="12" height="9" rotation="30"><ellipse/></object></objectgroup></tile>
<wangsets><wangset name="Ground" type="corner" tile="0">
<wangcolor name="Grass" color="#00ff00" tile="-1" probability="1"/>
<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
<wangtile tileid="1" wangid="0,1,0,0,0,0,0,1"/>
</wangset></wangsets>
</tileset>
