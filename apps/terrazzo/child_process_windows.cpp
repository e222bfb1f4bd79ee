#include "child_process.hpp"

#include <terrazzo/base/paths.hpp>

#include <algorithm>
#include <array>
#include <cwchar>

#include <windows.h>

namespace tz::cli {
namespace {

using OwnedHandle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;

std::wstring to_wide(std::string_view text) {
    return native_path(text).native();
}

/// Quotes `argument` so that the C runtime of the child parses it back unchanged.
std::wstring quote_argument(const std::wstring& argument) {
    if (!argument.empty() && argument.find_first_of(L" \t\n\v\"") == std::wstring::npos)
        return argument;
    std::wstring quoted = L"\"";
    std::size_t backslash_count = 0;
    for (const wchar_t character : argument) {
        // Backslashes are escapes only before a quotation mark.
        if (character == L'"')
            quoted.append(backslash_count + 1, L'\\');
        quoted += character;
        backslash_count = character == L'\\' ? backslash_count + 1 : 0;
    }
    return quoted.append(backslash_count, L'\\') + L'"';
}

/// Returns the entries `name=value`, each ending in a null character, sorted by name without regard to case.
std::wstring build_environment_block(const std::map<std::string, std::string>& changes) {
    const auto is_less = [](const std::wstring& a, const std::wstring& b) {
        return CompareStringOrdinal(a.c_str(), -1, b.c_str(), -1, TRUE) == CSTR_LESS_THAN;
    };
    std::map<std::wstring, std::wstring, decltype(is_less)> values;
    wchar_t* const inherited = GetEnvironmentStringsW();
    for (const wchar_t* entry = inherited; entry && *entry; entry += std::wcslen(entry) + 1)
        // The names of the drives' working directories start with `=`.
        if (const wchar_t* separator = std::wcschr(entry + 1, L'='))
            values[{entry, separator}] = separator + 1;
    FreeEnvironmentStringsW(inherited);
    for (const auto& [name, value] : changes)
        values[to_wide(name)] = to_wide(value);
    std::wstring block;
    for (const auto& [name, value] : values)
        block += name + L'=' + value + L'\0';
    return block + L'\0';
}

/// A temporary file that the child appends to, so that it never blocks on a script that is not reading.
struct OutputFile {
    OwnedHandle reader;
    OwnedHandle writer; ///< Inheritable.

    OutputFile() {
        std::array<wchar_t, MAX_PATH + 1> directory{};
        std::array<wchar_t, MAX_PATH + 1> path{};
        if (!GetTempPathW(MAX_PATH + 1, directory.data()) ||
            !GetTempFileNameW(directory.data(), L"tz", 0, path.data()))
            return;
        const auto open_file = [&](DWORD access, BOOL is_inheritable, DWORD flags) {
            SECURITY_ATTRIBUTES attributes{sizeof attributes, nullptr, is_inheritable};
            const HANDLE handle =
                CreateFileW(path.data(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                            &attributes, OPEN_EXISTING, flags, nullptr);
            return OwnedHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
        };
        writer = open_file(GENERIC_WRITE, TRUE, 0);
        reader = open_file(GENERIC_READ, FALSE, FILE_FLAG_DELETE_ON_CLOSE);
    }
};

class WindowsProcess final : public ChildProcess {
public:
    ~WindowsProcess() override {
        close_input();
        if (process_) {
            stop(Stop::Kill);
            wait(std::chrono::milliseconds(-1));
        }
    }

    bool start(const ProcessRequest& request) {
        constexpr DWORD pipe_size = 1 << 16;
        HANDLE read_end = nullptr;
        HANDLE write_end = nullptr;
        if (std::ranges::any_of(outputs_,
                                [](const OutputFile& file) { return !file.reader || !file.writer; }) ||
            !CreatePipe(&read_end, &write_end, nullptr, pipe_size))
            return false;
        const OwnedHandle child_input(read_end);
        input_.reset(write_end);
        SetHandleInformation(read_end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

        // Without a list, the child would also inherit the handles that other threads have made for their
        // children.
        std::array<HANDLE, 3> streams{read_end, outputs_[0].writer.get(), outputs_[1].writer.get()};
        SIZE_T list_size = 0;
        InitializeProcThreadAttributeList(nullptr, 1, 0, &list_size);
        std::vector<std::byte> list(list_size);
        STARTUPINFOEXW startup{{.cb = sizeof startup,
                                .dwFlags = STARTF_USESTDHANDLES,
                                .hStdInput = streams[0],
                                .hStdOutput = streams[1],
                                .hStdError = streams[2]},
                               reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data())};
        if (!InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &list_size))
            return false;
        UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  streams.data(), sizeof streams, nullptr, nullptr);

        std::wstring command_line = quote_argument(native_path(request.program).make_preferred());
        for (const std::string& argument : request.arguments)
            command_line += L' ' + quote_argument(to_wide(argument));
        const std::wstring directory = to_wide(request.working_directory);
        PROCESS_INFORMATION child{};
        if (CreateProcessW(nullptr, command_line.data(), nullptr, nullptr, TRUE,
                           CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                           build_environment_block(request.environment).data(),
                           directory.empty() ? nullptr : directory.c_str(), &startup.StartupInfo, &child)) {
            process_.reset(child.hProcess);
            CloseHandle(child.hThread);
        }
        DeleteProcThreadAttributeList(startup.lpAttributeList);
        return process_ != nullptr;
    }

    void write(std::string_view bytes) override {
        DWORD count = 0;
        while (!bytes.empty() &&
               WriteFile(input_.get(), bytes.data(),
                         static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 30)), &count, nullptr))
            bytes.remove_prefix(count);
    }

    void close_input() override { input_.reset(); }

    std::string read(Stream stream) override {
        const HANDLE file = outputs_[static_cast<std::size_t>(stream)].reader.get();
        std::string bytes;
        std::array<char, 1 << 14> block{};
        for (DWORD count = 0; ReadFile(file, block.data(), sizeof block, &count, nullptr) && count > 0;)
            bytes.append(block.data(), count);
        return bytes;
    }

    std::optional<int> wait(std::chrono::milliseconds timeout) override {
        const DWORD milliseconds =
            timeout.count() < 0 ? INFINITE
                                : static_cast<DWORD>(std::min<long long>(timeout.count(), INFINITE - 1));
        DWORD exit_code = 0;
        if (WaitForSingleObject(process_.get(), milliseconds) != WAIT_OBJECT_0 ||
            !GetExitCodeProcess(process_.get(), &exit_code))
            return {};
        return static_cast<int>(exit_code);
    }

    /// Windows cannot ask a console program to end. The exit codes are the numbers of the POSIX signals.
    void stop(Stop mode) override { TerminateProcess(process_.get(), mode == Stop::Terminate ? 15 : 9); }

private:
    OwnedHandle process_;
    OwnedHandle input_;
    std::array<OutputFile, 2> outputs_;
};

} // namespace

std::unique_ptr<ChildProcess> launch_process(const ProcessRequest& request) {
    auto process = std::make_unique<WindowsProcess>();
    return process->start(request) ? std::move(process) : nullptr;
}

std::filesystem::path get_program_path() {
    constexpr DWORD max_length = 1 << 15;
    std::wstring path(max_length, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), max_length));
    return path;
}

} // namespace tz::cli
