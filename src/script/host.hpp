#pragma once

/// The C++ side of the script engine. Scripts never access the model. Assets are copied into plain JavaScript
/// records (records.hpp), which the classes in api/ wrap, and those classes call native functions.

#include "stack_size.hpp"

#include <terrazzo/script/script.hpp>

#include <quickjs.h>

#include <any>
#include <span>
#include <stdexcept>

namespace tz::script {

/// Unwinds C++ frames while a JavaScript exception is pending. Any other C++ exception that leaves a native
/// function becomes an `Error`. Neither kind leaves the library.
struct PendingException {};

/// Owns one reference to a JavaScript value.
class JsValue {
public:
    JsValue() = default;
    /// Takes ownership of the reference, and throws if `value` is the exception marker.
    JsValue(JSContext* context, JSValue value) : context_(context), value_(value) {
        if (JS_IsException(value))
            throw PendingException{};
    }
    JsValue(const JsValue& other) : context_(other.context_), value_(JS_DupValue(context_, other.value_)) {}
    JsValue(JsValue&& other) noexcept : context_(other.context_), value_(other.release()) {}
    JsValue& operator=(JsValue other) noexcept {
        std::swap(context_, other.context_);
        std::swap(value_, other.value_);
        return *this;
    }
    ~JsValue() { JS_FreeValue(context_, value_); }

    static JsValue shared(JSContext* context, JSValue value) {
        return {context, JS_DupValue(context, value)};
    }

    JSValue get() const { return value_; }
    JSValue release() noexcept { return std::exchange(value_, JS_UNDEFINED); }
    bool absent() const { return JS_IsUndefined(value_) || JS_IsNull(value_); }
    const void* identity() const { return JS_VALUE_GET_PTR(value_); }
    std::string text() const;

    JsValue operator[](const char* name) const {
        return {context_, JS_GetPropertyStr(context_, value_, name)};
    }
    JsValue at(std::uint32_t index) const {
        return {context_, JS_GetPropertyUint32(context_, value_, index)};
    }
    void define(const char* name, JsValue value) const;
    void define_at(std::uint32_t index, JsValue value) const;
    /// The object's own enumerable properties.
    std::vector<std::pair<std::string, JsValue>> entries() const;

private:
    JSContext* context_ = nullptr;
    JSValue value_ = JS_UNDEFINED;
};

struct NativeFunction {
    const char* name;
    JSCFunction* function;
    int arity;
};

std::vector<NativeFunction> list_data_natives();
std::vector<NativeFunction> list_file_natives();
std::vector<NativeFunction> list_model_natives();
std::vector<NativeFunction> list_process_natives();

class Host {
public:
    explicit Host(ScriptOptions script_options);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    static Host& of(JSContext* context) { return *static_cast<Host*>(JS_GetContextOpaque(context)); }
    JSContext* context() const { return context_.get(); }

    /// Runs `work` and then the pending promise callbacks. An exception without a location is attributed to
    /// `file`.
    Result<> run_guarded(const std::string& file, const std::function<void()>& work);
    /// Returns true if recursion has used the stack that `run_guarded` allows.
    bool is_stack_exhausted() const { return get_stack_position() < stack_limit_; }
    void evaluate_file(const std::string& path);
    /// Calls a function that api/main.js exports.
    JsValue call(const char* name, std::initializer_list<JsValue> arguments);

    /// Converts a C++ object to an opaque JavaScript handle and back. `get_handle_content` returns null for
    /// any other value.
    JsValue make_handle(std::any content) const;
    std::any* get_handle_content(JSValue value) const {
        return static_cast<std::any*>(JS_GetOpaque(value, handle_class_));
    }

    void print(ScriptChannel channel, std::string_view text) const;
    /// Prints the warnings, and throws the error.
    template <class T>
    T unwrap(Result<T> result) const {
        for (const Diagnostic& warning : result.warnings())
            print(ScriptChannel::Problem, warning.text());
        if (!result)
            throw std::runtime_error(result.error().text());
        return *std::move(result);
    }

    /// Returns an absolute, normalized path. `ext:` paths are searched for in the extension directories.
    std::string resolve(std::string_view path) const;
    /// Evicts `path` from the caches, after it has been written.
    void forget(const std::string& path);

    const ScriptOptions options;
    const Loader loader;
    std::vector<std::filesystem::path> extension_directories;

private:
    struct Rejection {
        JsValue promise;
        JsValue reason;
    };

    void start();
    void finish_jobs();
    Diagnostic describe(const JsValue& exception, const std::string& file) const;
    static void track_rejection(JSContext* context, JSValue promise, JSValue reason, JS_BOOL handled, void*);
    static JSModuleDef* load_module(JSContext* context, const char* name, void*);
    static char* resolve_module_name(JSContext* context, const char* importer, const char* name, void*);

    std::unique_ptr<JSRuntime, void (*)(JSRuntime*)> runtime_;
    std::unique_ptr<JSContext, void (*)(JSContext*)> context_;
    JSClassID handle_class_;
    std::uintptr_t stack_limit_ = 0;
    JsValue natives_;
    JsValue exports_;
    std::vector<Rejection> rejections_;
    /// The records of external tilesets, by path, so that maps share them as they do in Tiled.
    std::map<std::string, JsValue> tilesets_;

    friend class Marshaller;
};

/// Converts an exception from `work` to a pending JavaScript exception, and then returns `failed`.
template <class Work, class T>
T catch_as_js_exception(JSContext* context, T failed, Work work) noexcept {
    try {
        return work();
    } catch (const PendingException&) {
        return failed;
    } catch (const std::exception& error) {
        const JSValue thrown = JS_NewError(context);
        JS_SetPropertyStr(context, thrown, "message", JS_NewString(context, error.what()));
        JS_Throw(context, thrown);
        return failed;
    }
}

/// The path of the API's own modules starts with this.
inline constexpr std::string_view api_prefix = "terrazzo:";

} // namespace tz::script
