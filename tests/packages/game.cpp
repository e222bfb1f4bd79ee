#include <terrazzo/image.hpp>
#include <terrazzo/terrazzo.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    const tz::Result<tz::Map> map = tz::load_map(argc == 3 ? argv[1] : "");
    const tz::Result<> saved = map ? tz::Picture(*map).save(argv[2]) : map.error();
    if (!saved)
        std::fprintf(stderr, "%s\n", saved.error().text().c_str());
    return saved ? 0 : 1;
}
