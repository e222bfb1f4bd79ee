#include "host.hpp"

#include <charconv>
#include <sstream>

namespace tz::script {
namespace {

JSClassID get_handle_class_id() {
    // QuickJS class ids are global to the process.
    static const JSClassID id = [] {
        JSClassID new_id = 0;
        return JS_NewClassID(&new_id);
    }();
    return id;
}

/// Parses the file and line from a frame such as "at write (/tools/csv.js:12:5)" or "at /tools/csv.js:3:1".
void parse_stack_frame(std::string_view frame, Diagnostic& error) {
    frame.remove_prefix(frame.ends_with(')') ? frame.find('(') + 1 : frame.find("at ") + 3);
    frame = frame.substr(0, frame.rfind(':'));
    const std::size_t colon = frame.rfind(':');
    if (colon != std::string_view::npos &&
        std::from_chars(frame.data() + colon + 1, frame.data() + frame.size(), error.line).ec == std::errc{})
        error.file = frame.substr(0, colon);
}

} // namespace

std::string JsValue::text() const {
    std::size_t size = 0;
    const char* bytes = JS_ToCStringLen(context_, &size, value_);
    if (!bytes)
        throw PendingException{};
    std::string copy(bytes, size);
    JS_FreeCString(context_, bytes);
    return copy;
}

void JsValue::define(const char* name, JsValue value) const {
    if (JS_DefinePropertyValueStr(context_, value_, name, value.release(), JS_PROP_C_W_E) < 0)
        throw PendingException{};
}

void JsValue::define_at(std::uint32_t index, JsValue value) const {
    if (JS_DefinePropertyValueUint32(context_, value_, index, value.release(), JS_PROP_C_W_E) < 0)
        throw PendingException{};
}

std::vector<std::pair<std::string, JsValue>> JsValue::entries() const {
    JSPropertyEnum* names = nullptr;
    std::uint32_t count = 0;
    if (JS_GetOwnPropertyNames(context_, &names, &count, value_, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY) < 0)
        throw PendingException{};
    const auto release_names = [&](JSPropertyEnum* all) {
        // QuickJS 2025-04-26 has no JS_FreePropertyEnum.
        for (const JSPropertyEnum& name : std::span(all, count))
            JS_FreeAtom(context_, name.atom);
        js_free(context_, all);
    };
    const std::unique_ptr<JSPropertyEnum, decltype(release_names)> owner(names, release_names);
    std::vector<std::pair<std::string, JsValue>> found;
    for (const JSPropertyEnum& name : std::span(names, count))
        found.emplace_back(JsValue(context_, JS_AtomToString(context_, name.atom)).text(),
                           JsValue(context_, JS_GetProperty(context_, value_, name.atom)));
    return found;
}

Host::Host(ScriptOptions script_options)
    : options(std::move(script_options)), loader(options.load), runtime_(JS_NewRuntime(), JS_FreeRuntime),
      context_(JS_NewContext(runtime_.get()), JS_FreeContext), handle_class_(get_handle_class_id()) {
    JS_SetContextOpaque(context(), this);
    JS_SetModuleLoaderFunc(runtime_.get(), resolve_module_name, load_module, nullptr);
    JS_SetHostPromiseRejectionTracker(runtime_.get(), track_rejection, nullptr);
    const JSClassDef handle{"Handle", [](JSRuntime*, JSValue value) {
                                delete static_cast<std::any*>(JS_GetOpaque(value, get_handle_class_id()));
                            }};
    JS_NewClass(runtime_.get(), handle_class_, &handle);
}

JsValue Host::make_handle(std::any content) const {
    JsValue handle(context(), JS_NewObjectClass(context(), static_cast<int>(handle_class_)));
    JS_SetOpaque(handle.get(), new std::any(std::move(content)));
    return handle;
}

Result<> Host::run_guarded(const std::string& file, const std::function<void()>& work) {
    // The other half is for the native functions that a script calls at its deepest point.
    constexpr std::size_t max_stack_size = 4 << 20;
    const std::size_t stack_size = std::min(get_remaining_stack_size() / 2, max_stack_size);
    stack_limit_ = get_stack_position() - stack_size;
    JS_UpdateStackTop(runtime_.get());
    JS_SetMaxStackSize(runtime_.get(), stack_size);
    const bool succeeded = catch_as_js_exception(context(), false, [&] {
        if (exports_.absent())
            start();
        work();
        finish_jobs();
        return true;
    });
    if (succeeded)
        return Success{};
    rejections_.clear();
    return describe({context(), JS_GetException(context())}, file);
}

void Host::finish_jobs() {
    JSContext* unused = nullptr;
    while (const int status = JS_ExecutePendingJob(runtime_.get(), &unused))
        if (status < 0)
            throw PendingException{};
    if (!rejections_.empty()) {
        JS_Throw(context(), rejections_.front().reason.release());
        throw PendingException{};
    }
}

void Host::track_rejection(JSContext* context, JSValue promise, JSValue reason, JS_BOOL handled, void*) {
    std::vector<Rejection>& unhandled = of(context).rejections_;
    if (handled)
        std::erase_if(unhandled,
                      [&](const Rejection& r) { return r.promise.identity() == JS_VALUE_GET_PTR(promise); });
    else
        unhandled.push_back({JsValue::shared(context, promise), JsValue::shared(context, reason)});
}

Diagnostic Host::describe(const JsValue& exception, const std::string& file) const {
    Diagnostic error = make_error(ErrorCode::ScriptError, "uncaught exception", {file});
    // Converting the exception to a string runs script code, which may throw again.
    catch_as_js_exception(context(), false, [&] {
        error.message = exception.text();
        if (!JS_IsError(context(), exception.get()) || exception["stack"].absent())
            return true;
        std::string stack;
        std::istringstream frames(exception["stack"].text());
        for (std::string frame; std::getline(frames, frame);) {
            if (frame.contains(api_prefix) || frame.ends_with("(native)"))
                continue;
            if (stack.empty())
                parse_stack_frame(frame, error);
            stack += '\n' + frame;
        }
        if (!stack.empty())
            print(ScriptChannel::Problem, error.message + stack);
        return true;
    });
    JS_FreeValue(context(), JS_GetException(context()));
    return error;
}

JsValue Host::call(const char* name, std::initializer_list<JsValue> arguments) {
    std::vector<JSValue> values;
    for (const JsValue& argument : arguments)
        values.push_back(argument.get());
    return {context(), JS_Call(context(), exports_[name].get(), JS_UNDEFINED, static_cast<int>(values.size()),
                               values.data())};
}

void Host::print(ScriptChannel channel, std::string_view text) const {
    if (options.print)
        options.print(channel, text);
}

std::string Host::resolve(std::string_view path) const {
    if (path.empty() || path.starts_with(":/"))
        return std::string(path);
    if (path.starts_with("ext:"))
        for (const std::filesystem::path& directory : extension_directories)
            if (const auto candidate = directory / native_path(path.substr(4));
                std::filesystem::exists(candidate))
                return resolve(to_path_string(candidate));
    return to_path_string(std::filesystem::absolute(native_path(path)).lexically_normal());
}

void Host::forget(const std::string& path) {
    loader.forget(native_path(path));
    tilesets_.erase(path);
}

} // namespace tz::script
