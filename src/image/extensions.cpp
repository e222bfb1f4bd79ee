#include "image/extensions.hpp"

#include "base/text.hpp"

#include <format>

#ifdef TERRAZZO_LOADS_ON_DEMAND
#include <dlfcn.h>
#endif

namespace tz::image {

Diagnostic make_missing_part_error(std::string_view part) {
    return make_error(ErrorCode::Unsupported,
                      std::format("this build lacks the optional part terrazzo::{}", part));
}

ImportTable::ImportTable(std::string_view part, [[maybe_unused]] std::string_view sonames) : part_(part) {
#ifdef TERRAZZO_LOADS_ON_DEMAND
    while (!sonames.empty() && error_.empty()) {
        if (void* library = dlopen(std::string(consume_until(',', sonames)).c_str(), RTLD_LAZY | RTLD_LOCAL))
            libraries_.push_back(library);
        else
            error_ = dlerror();
    }
#endif
}

Result<> ImportTable::get_status() const {
    if (error_.empty())
        return Success{};
    return make_error(ErrorCode::Unsupported,
                      std::format("the optional part terrazzo::{} cannot load a library: {}", part_, error_));
}

void* ImportTable::find_symbol(const char* name) {
#ifdef TERRAZZO_LOADS_ON_DEMAND
    for (void* library : libraries_)
        if (void* symbol = dlsym(library, name))
            return symbol;
#endif
    if (error_.empty())
        error_ = std::format("the function {} is missing", name);
    return nullptr;
}

} // namespace tz::image
