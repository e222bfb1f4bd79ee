#include <terrazzo/format/pipeline.hpp>

/// Arguments: a project, and the header to write.
int main(int argc, char** argv) {
    if (argc != 3)
        return 2;
    const auto project = tz::Loader().load_project(argv[1]);
    return project && tz::save_text(*tz::generate_header(**project, "awkward"), argv[2]) ? 0 : 1;
}
