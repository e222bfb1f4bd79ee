<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="terrain" tilewidth="16" tileheight="16" tilecount="99" columns="9">
 <image source="terrain.png" width="144" height="176"/>
 <tile id="2">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="14">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="15">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="16">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="17">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="18">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="19">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="20">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="21">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="22">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="23">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="24">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
   <object id="2" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="25">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
   <object id="2" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="26">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="29">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="32">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="33">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="34">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="35">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="38">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="41">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="42">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="43">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="44">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,8 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="45">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="46">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="47">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="48">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="49">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="50">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="51">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
   <object id="2" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="52">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,8"/>
   </object>
   <object id="2" x="0" y="0">
    <polygon points="8,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="53">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="8,0 16,0 16,16 0,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="54">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="55">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="56">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 0,0 8,0"/>
   </object>
   <object id="2" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="57">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="58">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="59">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 0,0 8,0"/>
   </object>
   <object id="2" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="60">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="61">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="62">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="63">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="64">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="65">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 0,0 8,0"/>
   </object>
   <object id="2" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="66">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="67">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="68">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 0,0 8,0"/>
   </object>
   <object id="2" x="0" y="0">
    <polygon points="16,8 16,16 8,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="69">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="70">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="71">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="72">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="73">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="74">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="75">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="76">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="77">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 8,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="78">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="79">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 8,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="80">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="81" probability="0.2"/>
 <tile id="82" probability="0.2"/>
 <tile id="83" probability="0.2"/>
 <tile id="84" probability="0.2"/>
 <tile id="85" probability="0.2"/>
 <tile id="86" probability="0.2"/>
 <tile id="87" probability="0.2"/>
 <tile id="88" probability="0.2"/>
 <tile id="89" probability="0.2"/>
 <tile id="90" probability="0.2"/>
 <tile id="91" probability="0.2">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="92" probability="0.2">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="93" probability="0.2">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset name="Terrain" type="corner" tile="-1">
   <wangcolor name="Grass" color="#76ad4e" tile="0" probability="1"/>
   <wangcolor name="Sand" color="#f0d493" tile="40" probability="1"/>
   <wangcolor name="Water" color="#3380aa" tile="80" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,3,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="4" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,3,0,2,0,1"/>
   <wangtile tileid="6" wangid="0,1,0,1,0,3,0,1"/>
   <wangtile tileid="7" wangid="0,1,0,2,0,3,0,1"/>
   <wangtile tileid="8" wangid="0,1,0,3,0,3,0,1"/>
   <wangtile tileid="9" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="10" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="11" wangid="0,2,0,3,0,1,0,1"/>
   <wangtile tileid="12" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="13" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="14" wangid="0,2,0,3,0,2,0,1"/>
   <wangtile tileid="15" wangid="0,2,0,1,0,3,0,1"/>
   <wangtile tileid="16" wangid="0,2,0,2,0,3,0,1"/>
   <wangtile tileid="17" wangid="0,2,0,3,0,3,0,1"/>
   <wangtile tileid="18" wangid="0,3,0,1,0,1,0,1"/>
   <wangtile tileid="19" wangid="0,3,0,2,0,1,0,1"/>
   <wangtile tileid="20" wangid="0,3,0,3,0,1,0,1"/>
   <wangtile tileid="21" wangid="0,3,0,1,0,2,0,1"/>
   <wangtile tileid="22" wangid="0,3,0,2,0,2,0,1"/>
   <wangtile tileid="23" wangid="0,3,0,3,0,2,0,1"/>
   <wangtile tileid="24" wangid="0,3,0,1,0,3,0,1"/>
   <wangtile tileid="25" wangid="0,3,0,2,0,3,0,1"/>
   <wangtile tileid="26" wangid="0,3,0,3,0,3,0,1"/>
   <wangtile tileid="27" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="28" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="29" wangid="0,1,0,3,0,1,0,2"/>
   <wangtile tileid="30" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="31" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="32" wangid="0,1,0,3,0,2,0,2"/>
   <wangtile tileid="33" wangid="0,1,0,1,0,3,0,2"/>
   <wangtile tileid="34" wangid="0,1,0,2,0,3,0,2"/>
   <wangtile tileid="35" wangid="0,1,0,3,0,3,0,2"/>
   <wangtile tileid="36" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="37" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="38" wangid="0,2,0,3,0,1,0,2"/>
   <wangtile tileid="39" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="40" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="41" wangid="0,2,0,3,0,2,0,2"/>
   <wangtile tileid="42" wangid="0,2,0,1,0,3,0,2"/>
   <wangtile tileid="43" wangid="0,2,0,2,0,3,0,2"/>
   <wangtile tileid="44" wangid="0,2,0,3,0,3,0,2"/>
   <wangtile tileid="45" wangid="0,3,0,1,0,1,0,2"/>
   <wangtile tileid="46" wangid="0,3,0,2,0,1,0,2"/>
   <wangtile tileid="47" wangid="0,3,0,3,0,1,0,2"/>
   <wangtile tileid="48" wangid="0,3,0,1,0,2,0,2"/>
   <wangtile tileid="49" wangid="0,3,0,2,0,2,0,2"/>
   <wangtile tileid="50" wangid="0,3,0,3,0,2,0,2"/>
   <wangtile tileid="51" wangid="0,3,0,1,0,3,0,2"/>
   <wangtile tileid="52" wangid="0,3,0,2,0,3,0,2"/>
   <wangtile tileid="53" wangid="0,3,0,3,0,3,0,2"/>
   <wangtile tileid="54" wangid="0,1,0,1,0,1,0,3"/>
   <wangtile tileid="55" wangid="0,1,0,2,0,1,0,3"/>
   <wangtile tileid="56" wangid="0,1,0,3,0,1,0,3"/>
   <wangtile tileid="57" wangid="0,1,0,1,0,2,0,3"/>
   <wangtile tileid="58" wangid="0,1,0,2,0,2,0,3"/>
   <wangtile tileid="59" wangid="0,1,0,3,0,2,0,3"/>
   <wangtile tileid="60" wangid="0,1,0,1,0,3,0,3"/>
   <wangtile tileid="61" wangid="0,1,0,2,0,3,0,3"/>
   <wangtile tileid="62" wangid="0,1,0,3,0,3,0,3"/>
   <wangtile tileid="63" wangid="0,2,0,1,0,1,0,3"/>
   <wangtile tileid="64" wangid="0,2,0,2,0,1,0,3"/>
   <wangtile tileid="65" wangid="0,2,0,3,0,1,0,3"/>
   <wangtile tileid="66" wangid="0,2,0,1,0,2,0,3"/>
   <wangtile tileid="67" wangid="0,2,0,2,0,2,0,3"/>
   <wangtile tileid="68" wangid="0,2,0,3,0,2,0,3"/>
   <wangtile tileid="69" wangid="0,2,0,1,0,3,0,3"/>
   <wangtile tileid="70" wangid="0,2,0,2,0,3,0,3"/>
   <wangtile tileid="71" wangid="0,2,0,3,0,3,0,3"/>
   <wangtile tileid="72" wangid="0,3,0,1,0,1,0,3"/>
   <wangtile tileid="73" wangid="0,3,0,2,0,1,0,3"/>
   <wangtile tileid="74" wangid="0,3,0,3,0,1,0,3"/>
   <wangtile tileid="75" wangid="0,3,0,1,0,2,0,3"/>
   <wangtile tileid="76" wangid="0,3,0,2,0,2,0,3"/>
   <wangtile tileid="77" wangid="0,3,0,3,0,2,0,3"/>
   <wangtile tileid="78" wangid="0,3,0,1,0,3,0,3"/>
   <wangtile tileid="79" wangid="0,3,0,2,0,3,0,3"/>
   <wangtile tileid="80" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="81" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="82" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="83" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="84" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="85" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="86" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="87" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="88" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="89" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="90" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="91" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="92" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="93" wangid="0,3,0,3,0,3,0,3"/>
  </wangset>
 </wangsets>
</tileset>
