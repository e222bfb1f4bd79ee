<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="props" tilewidth="80" tileheight="80" tilecount="9" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="Door">
  <image source="props/door.png" width="16" height="32"/>
 </tile>
 <tile id="1" type="Door">
  <image source="props/door-open.png" width="16" height="32"/>
 </tile>
 <tile id="2">
  <image source="props/oak.png" width="64" height="80"/>
 </tile>
 <tile id="3">
  <image source="props/maple.png" width="48" height="64"/>
 </tile>
 <tile id="4">
  <image source="props/cherry.png" width="48" height="56"/>
 </tile>
 <tile id="5">
  <image source="props/pine.png" width="32" height="64"/>
 </tile>
 <tile id="6">
  <image source="props/bush.png" width="32" height="16"/>
 </tile>
 <tile id="7">
  <image source="props/house.png" width="64" height="64"/>
 </tile>
 <tile id="8">
  <image source="props/sign.png" width="80" height="48"/>
 </tile>
</tileset>
