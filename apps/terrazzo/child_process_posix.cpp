#include "child_process.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern char** environ;

namespace tz::cli {
namespace {

std::vector<char*> make_pointer_array(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t i = 0; i < texts.size(); ++i)
        pointers[i] = texts[i].data();
    return pointers;
}

std::vector<std::string> build_environment(const std::map<std::string, std::string>& changes) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry; ++entry)
        if (const std::string text = *entry; !changes.contains(text.substr(0, text.find('='))))
            entries.push_back(text);
    for (const auto& [name, value] : changes)
        entries.emplace_back(name).append("=").append(value);
    return entries;
}

/// Its output goes to temporary files, so it never blocks on a script that is not reading.
class PosixProcess final : public ChildProcess {
public:
    ~PosixProcess() override {
        close_input();
        stop(Stop::Kill);
        wait(std::chrono::milliseconds(-1));
    }

    bool start(const ProcessRequest& request) {
        std::array<int, 2> pipe_ends{};
        if (!outputs_[0].file || !outputs_[1].file || pipe(pipe_ends.data()) != 0)
            return false;
        input_ = pipe_ends[1];
        fcntl(input_, F_SETFD, FD_CLOEXEC);

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, pipe_ends[0], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, fileno(outputs_[0].file.get()), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, fileno(outputs_[1].file.get()), STDERR_FILENO);
        if (!request.working_directory.empty())
            posix_spawn_file_actions_addchdir_np(&actions, request.working_directory.c_str());
        std::vector<std::string> argument_list = request.arguments;
        argument_list.insert(argument_list.begin(), request.program);
        std::vector<std::string> environment = build_environment(request.environment);
        const bool started = posix_spawnp(&id_, request.program.c_str(), &actions, nullptr,
                                          make_pointer_array(argument_list).data(),
                                          make_pointer_array(environment).data()) == 0;
        posix_spawn_file_actions_destroy(&actions);
        close(pipe_ends[0]);
        if (started)
            exit_code_.reset();
        return started;
    }

    void write(std::string_view bytes) override {
        // A child that has closed its input must not kill this process with SIGPIPE.
        const auto before = std::signal(SIGPIPE, SIG_IGN);
        for (ssize_t count = 0; !bytes.empty() && (count = ::write(input_, bytes.data(), bytes.size())) > 0;)
            bytes.remove_prefix(static_cast<std::size_t>(count));
        std::signal(SIGPIPE, before);
    }

    void close_input() override {
        if (input_ >= 0)
            close(std::exchange(input_, -1));
    }

    std::string read(Stream stream) override {
        auto& [file, offset] = outputs_[static_cast<std::size_t>(stream)];
        std::string bytes;
        std::array<char, 1 << 14> block{};
        for (ssize_t count = 0; (count = pread(fileno(file.get()), block.data(), block.size(), offset)) > 0;
             offset += count)
            bytes.append(block.data(), static_cast<std::size_t>(count));
        return bytes;
    }

    std::optional<int> wait(std::chrono::milliseconds timeout) override {
        const auto deadline = std::chrono::steady_clock::now() + timeout;
        while (!exit_code_) {
            int status = 0;
            if (waitpid(id_, &status, timeout.count() < 0 ? 0 : WNOHANG) != 0)
                exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
            else if (std::chrono::steady_clock::now() >= deadline)
                break;
            else
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return exit_code_;
    }

    void stop(Stop mode) override {
        if (!exit_code_)
            kill(id_, mode == Stop::Terminate ? SIGTERM : SIGKILL);
    }

private:
    struct Output {
        std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::tmpfile(), std::fclose};
        off_t offset = 0;
    };

    pid_t id_ = 0;
    int input_ = -1;
    std::array<Output, 2> outputs_;
    std::optional<int> exit_code_ = -1; ///< Empty while the process runs.
};

} // namespace

std::unique_ptr<ChildProcess> launch_process(const ProcessRequest& request) {
    auto process = std::make_unique<PosixProcess>();
    return process->start(request) ? std::move(process) : nullptr;
}

std::filesystem::path get_program_path() {
    std::error_code ignored_error;
#ifdef __APPLE__
    std::array<char, 4096> path{};
    std::uint32_t size = path.size();
    _NSGetExecutablePath(path.data(), &size);
    return std::filesystem::canonical(path.data(), ignored_error);
#else
    return std::filesystem::read_symlink("/proc/self/exe", ignored_error);
#endif
}

} // namespace tz::cli
