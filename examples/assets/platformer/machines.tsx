<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="machines" tilewidth="48" tileheight="32" tilecount="5" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="Machine">
  <properties>
   <property name="one_way" type="bool" value="true"/>
   <property name="speed" type="float" value="40"/>
  </properties>
  <image source="machines/lift.png" width="48" height="8"/>
 </tile>
 <tile id="1" type="Machine">
  <properties>
   <property name="one_way" type="bool" value="false"/>
   <property name="speed" type="float" value="70"/>
  </properties>
  <image source="machines/crusher.png" width="32" height="32"/>
 </tile>
 <tile id="2" type="Enemy">
  <properties>
   <property name="range" type="float" value="32"/>
  </properties>
  <image source="machines/slime.png" width="14" height="10"/>
 </tile>
 <tile id="3" type="Checkpoint">
  <image source="machines/flag.png" width="16" height="32"/>
 </tile>
 <tile id="4" type="Checkpoint">
  <image source="machines/flag-raised.png" width="16" height="32"/>
 </tile>
</tileset>
