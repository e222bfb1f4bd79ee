#include <terrazzo/script/script.hpp>

#include <iostream>

tz::Result<> export_with(const std::filesystem::path& extension, const tz::Map& map) {
    tz::ScriptEngine engine({.print = [](tz::ScriptChannel, std::string_view text) { std::clog << text << '\n'; }});
    if (tz::Result<> loaded = engine.load_extension(extension); !loaded)
        return loaded;
    return engine.write(engine.formats().at(0), map, "level.rows");
}
