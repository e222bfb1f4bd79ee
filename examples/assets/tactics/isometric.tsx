<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="isometric" tilewidth="64" tileheight="64" tilecount="15" columns="3">
 <tileoffset x="0" y="8"/>
 <grid orientation="isometric" width="64" height="32"/>
 <image source="isometric.png" width="192" height="320"/>
 <tile id="0" type="Grass">
  <properties>
   <property name="cost" type="float" value="1"/>
  </properties>
 </tile>
 <tile id="1" type="Grass">
  <properties>
   <property name="cost" type="float" value="1"/>
  </properties>
 </tile>
 <tile id="2" type="Grass">
  <properties>
   <property name="cost" type="float" value="1"/>
  </properties>
 </tile>
 <tile id="3" type="Forest">
  <properties>
   <property name="cost" type="float" value="2"/>
   <property name="opaque" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="Forest">
  <properties>
   <property name="cost" type="float" value="2"/>
   <property name="opaque" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5" type="Forest">
  <properties>
   <property name="cost" type="float" value="2"/>
   <property name="opaque" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6" type="Hills">
  <properties>
   <property name="cost" type="float" value="3"/>
  </properties>
 </tile>
 <tile id="7" type="Hills">
  <properties>
   <property name="cost" type="float" value="3"/>
  </properties>
 </tile>
 <tile id="8" type="Hills">
  <properties>
   <property name="cost" type="float" value="3"/>
  </properties>
 </tile>
 <tile id="9" type="Water">
  <properties>
   <property name="collision" value="solid"/>
   <property name="opaque" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="10" type="Water">
  <properties>
   <property name="collision" value="solid"/>
   <property name="opaque" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="11" type="Water">
  <properties>
   <property name="collision" value="solid"/>
   <property name="opaque" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="12" type="Mountains">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="13" type="Mountains">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="14" type="Mountains">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
</tileset>
