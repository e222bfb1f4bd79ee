<tileset name="measured"><tile id="0"><image source="input.tga"/></tile></tileset>
