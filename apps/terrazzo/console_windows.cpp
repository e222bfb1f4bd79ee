#include <cstdio>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

namespace tz::cli {
namespace {

/// While the program runs, the console decodes its output as UTF-8, and redirected output has the same bytes
/// as on other systems. The manifest makes the arguments and the environment UTF-8.
class Utf8Console {
public:
    Utf8Console() {
        SetConsoleOutputCP(CP_UTF8);
        _setmode(_fileno(stdout), _O_BINARY);
        _setmode(_fileno(stderr), _O_BINARY);
    }
    Utf8Console(const Utf8Console&) = delete;
    Utf8Console& operator=(const Utf8Console&) = delete;
    ~Utf8Console() {
        std::fflush(stdout);
        SetConsoleOutputCP(previous_code_page_);
    }

private:
    UINT previous_code_page_ = GetConsoleOutputCP();
};

const Utf8Console console;

} // namespace
} // namespace tz::cli
