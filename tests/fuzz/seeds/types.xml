<objecttypes><objecttype name="Wall" color="#ff0000"><property name="height" type="int" default="9"/></objecttype></objecttypes>
