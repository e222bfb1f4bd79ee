/// \file
/// File systems, executors, projects and the options of a load.
#ifndef TERRAZZO_C_LOADING_H
#define TERRAZZO_C_LOADING_H

#include <terrazzo/c/base.h>

TZ_BEGIN_DECLARATIONS

/// The source of all file reads. What is loaded through one keeps it alive. Threads may share it.
typedef struct tz_file_system tz_file_system;
/// Runs background and parallel work. Its users keep it alive. Threads may share it.
typedef struct tz_executor tz_executor;
/// One job for the game's job system.
typedef struct tz_job tz_job;
/// A Tiled project, with its custom types. Maps keep it alive. Threads may share it.
typedef struct tz_project tz_project;
/// The result of `tz_file_system_callbacks::list`.
typedef struct tz_name_list tz_name_list;

/// The game's own file system, such as an archive. The functions are called from several threads at once.
/// Paths are UTF-8 with forward slashes. `content` and `names` are borrowed for the call.
typedef struct tz_file_system_callbacks {
    void* user_data;
    /// Appends the file to `content` with `tz_buffer_append`. It may stop after `max_bytes`.
    tz_status (*read)(void* user_data, const char* path, size_t max_bytes, tz_buffer* content);
    /// Optional, for worlds with patterns. Passes each file in `directory` to `tz_name_list_append`.
    tz_status (*list)(void* user_data, const char* directory, tz_name_list* names);
    /// Optional, for hot reload. Returns a number that changes with the file, or 0 if it is missing.
    uint64_t (*get_version)(void* user_data, const char* path);
    /// Optional. Called once, on any thread, when nothing uses the file system any longer.
    void (*release)(void* user_data);
} tz_file_system_callbacks;

/// Resource limits for untrusted input. `memory_bytes` applies to a whole operation, and the others to each
/// file.
typedef struct tz_limits {
    uint64_t file_bytes;
    int64_t cells;
    int64_t objects;
    int64_t image_pixels;
    int32_t nesting;         ///< The depth of groups, and of class and list values.
    int32_t reference_depth; ///< The length of a chain of file references.
    uint64_t memory_bytes;
} tz_limits;

typedef struct tz_load_options {
    const tz_file_system* files; ///< Null for the disk.
    const tz_project* project;   ///< Gives classes their defaults and members their types. May be null.
    const tz_executor* executor; ///< If null, threads are started as they are needed.
    tz_limits limits;
    bool use_placeholders;         ///< A missing tileset or template is a warning instead of an error.
    bool keep_repeated_object_ids; ///< Otherwise such an object gets a new id, with a warning.
} tz_load_options;

/// Returns the default limits, by value.
TZ_API tz_limits tz_default_limits(void);
/// Returns the default options, by value.
TZ_API tz_load_options tz_default_load_options(void);

/// Returns an owned file system that calls a copy of `callbacks`. After a failure, `release` is not called.
TZ_API tz_file_system* tz_create_file_system(const tz_file_system_callbacks* callbacks, tz_error* error);
/// Returns an owned view of the disk that rejects any path which resolves outside `root`.
TZ_API tz_file_system* tz_create_rooted_file_system(const char* root, tz_error* error);
/// Returns an owned, empty file system for `tz_file_system_add_file`.
TZ_API tz_file_system* tz_create_memory_file_system(tz_error* error);
/// Adds or replaces a file of a memory file system, with a copy of `size` bytes.
TZ_API tz_status tz_file_system_add_file(tz_file_system* files, const char* path, const void* data,
                                         size_t size);
/// Releases the caller's reference.
TZ_API void tz_file_system_destroy(tz_file_system* files);
/// Appends a copy of `name`, which has no directory part.
TZ_API tz_status tz_name_list_append(tz_name_list* names, const char* name);

/// Returns an owned executor that starts no thread.
TZ_API tz_executor* tz_create_inline_executor(tz_error* error);
/// Returns an owned pool of up to `thread_count` threads; 0 means the number of hardware threads.
TZ_API tz_executor* tz_create_thread_pool(size_t thread_count, tz_error* error);
/// Returns an owned executor on the game's job system. `submit` is called from any thread and takes ownership
/// of `job`, which it must pass to `tz_job_run` once. `concurrency` limits the threads of a parallel loop; 0
/// means all.
TZ_API tz_executor* tz_create_executor(void (*submit)(void* user_data, tz_job* job), void* user_data,
                                       size_t concurrency, tz_error* error);
/// Runs `job` on this thread, and frees it.
TZ_API tz_status tz_job_run(tz_job* job);
/// Releases the caller's reference.
TZ_API void tz_executor_destroy(tz_executor* executor);

/// Returns an owned project, from a `.tiled-project` or an exported types file.
TZ_API tz_project* tz_load_project(const char* path, const tz_load_options* options, tz_error* error);
/// Releases the caller's reference.
TZ_API void tz_project_destroy(tz_project* project);

TZ_END_DECLARATIONS

#endif
