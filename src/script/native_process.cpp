#include "marshal.hpp"

#include <cstdlib>

namespace tz::script {

TZ_FIELDS(ProcessRequest, TZ_FIELD(program), TZ_FIELD(arguments), TZ_FIELD(working_directory),
          TZ_FIELD(environment));

namespace {

using Child = std::shared_ptr<ChildProcess>;

Child start_child(Host& host, const ProcessRequest& request) {
    if (!host.options.launch)
        throw std::runtime_error("This application does not let scripts start programs");
    return host.options.launch(request);
}
void write_to_child(const Child& child, const Bytes& bytes) {
    child->write(bytes.data);
}
void close_child_input(const Child& child) {
    child->close_input();
}
Bytes read_from_child(const Child& child, ChildProcess::Stream stream) {
    return {child->read(stream)};
}
std::optional<int> wait_for_child(const Child& child, std::chrono::milliseconds timeout) {
    return child->wait(timeout);
}
void stop_child(const Child& child, ChildProcess::Stop mode) {
    child->stop(mode);
}

std::string get_environment_value(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value ? value : "";
}
void print_text(Host& host, ScriptChannel channel, const std::string& text) {
    host.print(channel, text);
}
std::vector<std::string> get_script_arguments(Host& host) {
    return host.options.arguments;
}
std::string get_application_directory(Host& host) {
    return host.options.application_directory;
}
std::string get_extensions_directory(Host& host) {
    return host.extension_directories.empty() ? "" : to_path_string(host.extension_directories.front());
}

std::string get_platform_name() {
#if defined(_WIN32)
    return "windows";
#elif defined(__APPLE__)
    return "macos";
#elif defined(__linux__)
    return "linux";
#else
    return "unix";
#endif
}

std::string get_architecture_name() {
#if defined(__x86_64__) || defined(_M_X64)
    return "x64";
#elif defined(__i386__) || defined(_M_IX86)
    return "x86";
#else
    return "unknown";
#endif
}

} // namespace

std::vector<NativeFunction> list_process_natives() {
    return {
        native<start_child>("startChild"),
        native<write_to_child>("writeToChild"),
        native<close_child_input>("closeChildInput"),
        native<read_from_child>("readFromChild"),
        native<wait_for_child>("waitForChild"),
        native<stop_child>("stopChild"),
        native<get_environment_value>("environment"),
        native<print_text>("print"),
        native<get_script_arguments>("arguments"),
        native<get_application_directory>("applicationFolder"),
        native<get_extensions_directory>("extensionsFolder"),
        native<get_platform_name>("platform"),
        native<get_architecture_name>("architecture"),
    };
}

} // namespace tz::script
