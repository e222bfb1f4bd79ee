<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="props" tilewidth="64" tileheight="64" tilecount="7" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="Tree">
  <image source="props/oak.png" width="48" height="56"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="19" y="46" width="10" height="7"/>
  </objectgroup>
 </tile>
 <tile id="1" type="Tree">
  <image source="props/maple.png" width="48" height="52"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="19" y="42" width="10" height="7"/>
  </objectgroup>
 </tile>
 <tile id="2" type="Tree">
  <image source="props/cherry.png" width="48" height="48"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="19" y="38" width="10" height="7"/>
  </objectgroup>
 </tile>
 <tile id="3" type="Tree">
  <image source="props/pine.png" width="32" height="52"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="11" y="42" width="10" height="7"/>
  </objectgroup>
 </tile>
 <tile id="4" type="Bush">
  <image source="props/bush.png" width="20" height="16"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="8" width="14" height="7">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="Rock">
  <image source="props/rock.png" width="24" height="20"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="3" y="10" width="19" height="8">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="House">
  <image source="props/house.png" width="64" height="64"/>
  <objectgroup draworder="index" id="2">
   <object id="1" x="6" y="42" width="52" height="20"/>
  </objectgroup>
 </tile>
</tileset>
