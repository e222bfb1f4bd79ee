#include "c/loading.hpp"

#include <limits>

using namespace tz;
using namespace tz::c;

struct tz_file_system {
    std::shared_ptr<const FileSystem> value;
    MemoryFileSystem* memory = nullptr; ///< `value`, if it has this type.
};

struct tz_job {
    Executor::Job value;
};

struct tz_project {
    std::shared_ptr<const Project> value;
};

struct tz_name_list {
    std::vector<std::string> names;
};

namespace tz::c {
namespace {

class CallbackFileSystem final : public FileSystem {
public:
    explicit CallbackFileSystem(const tz_file_system_callbacks& callbacks) : callbacks_(callbacks) {}

    ~CallbackFileSystem() override {
        if (callbacks_.release)
            callbacks_.release(callbacks_.user_data);
    }

    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override {
        tz_buffer content;
        if (const tz_status status = callbacks_.read(callbacks_.user_data, path.c_str(), max_bytes, &content))
            return make_error(ErrorCode::ReadFailed, describe_failure("read", status));
        content.bytes.resize(std::min(content.bytes.size(), max_bytes));
        return std::move(content.bytes);
    }

    Result<std::vector<std::string>> list(const std::string& directory) const override {
        if (!callbacks_.list)
            return make_error(ErrorCode::Unsupported, "the file system has no list callback");
        tz_name_list output;
        if (const tz_status status = callbacks_.list(callbacks_.user_data, directory.c_str(), &output))
            return make_error(status == TZ_ERROR_NOT_FOUND ? ErrorCode::NotFound : ErrorCode::ReadFailed,
                              describe_failure("list", status));
        return std::move(output.names);
    }

    std::uint64_t version(const std::string& path) const override {
        return callbacks_.get_version ? callbacks_.get_version(callbacks_.user_data, path.c_str())
                                      : FileSystem::version(path);
    }

private:
    static std::string describe_failure(const std::string& callback, tz_status status) {
        return "the " + callback + " callback returned " + get_status_name(status);
    }

    tz_file_system_callbacks callbacks_;
};

} // namespace

Check validate(const tz_limits& limits) {
    return TZ_CHECK(limits.cells >= 0, limits.objects >= 0, limits.image_pixels >= 0, limits.nesting >= 0,
                    limits.reference_depth >= 0);
}

Check validate(const tz_load_options* options) {
    return options ? validate(options->limits) : Check();
}

Limits from_c(const tz_limits& limits) {
    return {static_cast<std::size_t>(
                std::min<std::uint64_t>(limits.file_bytes, std::numeric_limits<std::size_t>::max())),
            limits.cells,
            limits.objects,
            limits.image_pixels,
            limits.nesting,
            limits.reference_depth,
            limits.memory_bytes};
}

LoadOptions from_c(const tz_load_options* options) {
    if (!options)
        return {};
    return {.files = options->files ? options->files->value : nullptr,
            .project = options->project ? options->project->value : nullptr,
            .limits = from_c(options->limits),
            .missing_files = options->use_placeholders ? MissingFiles::UsePlaceholder : MissingFiles::Fail,
            .executor = options->executor ? options->executor->value : Executor(),
            .repeated_object_ids =
                options->keep_repeated_object_ids ? RepeatedObjectIds::Keep : RepeatedObjectIds::Renumber};
}
} // namespace tz::c

tz_limits tz_default_limits() {
    const Limits limits;
    return {limits.file_bytes, limits.cells,           limits.objects,     limits.image_pixels,
            limits.nesting,    limits.reference_depth, limits.memory_bytes};
}

tz_load_options tz_default_load_options() {
    return {.limits = tz_default_limits()};
}

tz_file_system* tz_create_file_system(const tz_file_system_callbacks* callbacks, tz_error* error) {
    return create<tz_file_system>(TZ_CHECK(callbacks, callbacks && callbacks->read), error, [&] {
        return new tz_file_system{std::make_shared<CallbackFileSystem>(*callbacks)};
    });
}

tz_file_system* tz_create_rooted_file_system(const char* root, tz_error* error) {
    return create<tz_file_system>(TZ_CHECK(root), error,
                                  [&] { return new tz_file_system{rooted_file_system(native_path(root))}; });
}

tz_file_system* tz_create_memory_file_system(tz_error* error) {
    return create<tz_file_system>({}, error, [] {
        const auto files = std::make_shared<MemoryFileSystem>();
        return new tz_file_system{files, files.get()};
    });
}

tz_status tz_file_system_add_file(tz_file_system* files, const char* path, const void* data, size_t size) {
    return run(TZ_CHECK(files && files->memory, path, is_array(data, size)),
               [&] { files->memory->add(path, std::string(to_bytes(data, size))); });
}

void tz_file_system_destroy(tz_file_system* files) {
    delete files;
}

tz_status tz_name_list_append(tz_name_list* names, const char* name) {
    return run(TZ_CHECK(names, name), [&] { names->names.emplace_back(name); });
}

tz_executor* tz_create_inline_executor(tz_error* error) {
    return create<tz_executor>({}, error, [] { return new tz_executor{Executor::make_inline()}; });
}

tz_executor* tz_create_thread_pool(size_t thread_count, tz_error* error) {
    return create<tz_executor>({}, error,
                               [&] { return new tz_executor{Executor::make_thread_pool(thread_count)}; });
}

tz_executor* tz_create_executor(void (*submit)(void*, tz_job*), void* user_data, size_t concurrency,
                                tz_error* error) {
    return create<tz_executor>(TZ_CHECK(submit), error, [&] {
        const auto schedule = [=](Executor::Job job) { submit(user_data, new tz_job{std::move(job)}); };
        return new tz_executor{Executor(schedule, concurrency)};
    });
}

tz_status tz_job_run(tz_job* job) {
    return run(TZ_CHECK(job), [&] { std::unique_ptr<tz_job>(job)->value(); });
}

void tz_executor_destroy(tz_executor* executor) {
    delete executor;
}

tz_project* tz_load_project(const char* path, const tz_load_options* options, tz_error* error) {
    return create<tz_project>(TZ_CHECK(path, validate(options)), error, [&] {
        return Loader(from_c(options)).load_project(native_path(path)).transform([](auto project) {
            return new tz_project{std::move(project)};
        });
    });
}

void tz_project_destroy(tz_project* project) {
    delete project;
}
