<tileset name="old" tilewidth="16" tileheight="16">
<image source="../../../examples/assets/physics/tiles.png"/>
<terraintypes><terrain name="Grass" tile="0"/><terrain name="Sand" tile="1"/></terraintypes>
<tile id="3" terrain="0,1,,0"><properties><property name="animation-frame0" value="1"/><property name="animation-delay0" value="20"/></properties></tile>
<wangsets><wangset><wangedgecolor name="road"/><wangcornercolor name="mud"/><wangtile tileid="1" wangid="0x10000001"/></wangset></wangsets>
</tileset>
