#include "host.hpp"

namespace tz::script {
namespace {

struct ApiModule {
    std::string_view name;
    const char* text;
};

constexpr ApiModule api_modules[] = {
#include "api_modules.inc"
};

std::string read_source(const std::string& path) {
    for (const ApiModule& module : api_modules)
        if (path.starts_with(api_prefix) && path.substr(api_prefix.size()) == module.name)
            return module.text;
    Result<std::string> text = disk_file_system()->read(path, FileSystem::whole_file);
    if (!text)
        throw std::runtime_error("cannot read " + path + ": " + text.error().message);
    return text->substr(text->starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

JsValue evaluate_source(const Host& host, const std::string& source, const std::string& path, int flags) {
    return {host.context(), JS_Eval(host.context(), source.c_str(), source.size(), path.c_str(), flags)};
}

JsValue evaluate(const Host& host, const std::string& path, int flags) {
    return evaluate_source(host, read_source(path), path, flags);
}

/// Returns false, before any of `source` has run, if it declares a global name that another script has
/// declared.
bool try_evaluate_script(const Host& host, const std::string& source, const std::string& path) {
    JSContext* context = host.context();
    const JSValue result = JS_Eval(context, source.c_str(), source.size(), path.c_str(), JS_EVAL_TYPE_GLOBAL);
    if (!JS_IsException(result))
        return JS_FreeValue(context, result), true;
    JsValue exception(context, JS_GetException(context));
    if (JS_IsError(context, exception.get()) && exception.text().starts_with("SyntaxError: redeclaration of"))
        return false;
    JS_Throw(context, exception.release());
    throw PendingException{};
}

/// In Tiled each script has its own top-level `const`, `let` and `class` names. A block gives them a scope,
/// and keeps functions and `var` global. A function is needed if those conflict too.
void evaluate_script(const Host& host, const std::string& path) {
    std::string source = read_source(path);
    if (source.starts_with("#!"))
        source.replace(0, 2, "//");
    if (!try_evaluate_script(host, source, path) && !try_evaluate_script(host, '{' + source + "\n}", path))
        evaluate_source(host, "(function(){" + source + "\n}).call(this)", path, JS_EVAL_TYPE_GLOBAL);
}

JSModuleDef* get_module(const JsValue& compiled) {
    return static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(compiled.get()));
}

} // namespace

char* Host::resolve_module_name(JSContext* context, const char* importer, const char* name, void*) {
    return catch_as_js_exception(context, static_cast<char*>(nullptr), [&] {
        const std::string_view specifier = name;
        if (std::string_view(importer).starts_with(api_prefix))
            return js_strdup(context,
                             (std::string(api_prefix) += specifier.substr(specifier.find('/') + 1)).c_str());
        const std::string path =
            specifier.starts_with("ext:")
                ? name
                : to_path_string(native_path(importer).parent_path() / native_path(specifier));
        return js_strdup(context, of(context).resolve(path).c_str());
    });
}

JSModuleDef* Host::load_module(JSContext* context, const char* name, void*) {
    return catch_as_js_exception(context, static_cast<JSModuleDef*>(nullptr), [&] {
        JSModuleDef* module =
            get_module(evaluate(of(context), name, JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY));
        if (std::string_view(name).starts_with(api_prefix))
            JsValue(context, JS_GetImportMeta(context, module)).define("native", of(context).natives_);
        return module;
    });
}

void Host::start() {
    natives_ = {context(), JS_NewObject(context())};
    for (const auto& table :
         {list_data_natives(), list_file_natives(), list_model_natives(), list_process_natives()})
        for (const auto& [name, function, arity] : table)
            natives_.define(name, {context(), JS_NewCFunction(context(), function, name, arity)});

    JsValue compiled =
        evaluate(*this, std::string(api_prefix) + "main.js", JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
    JSModuleDef* module = get_module(compiled);
    const JsValue evaluation(context(), JS_EvalFunction(context(), compiled.release()));
    finish_jobs();
    exports_ = {context(), JS_GetModuleNamespace(context(), module)};
}

void Host::evaluate_file(const std::string& path) {
    const JsValue global(context(), JS_GetGlobalObject(context()));
    global.define("__filename", {context(), JS_NewString(context(), path.c_str())});
    if (path.ends_with(".js"))
        evaluate_script(*this, path);
    else
        evaluate(*this, path, JS_EVAL_TYPE_MODULE);
    global.define("__filename", {});
}

} // namespace tz::script
