#include "image/text/fonts.hpp"

#include "image/text/text_raster.hpp"

#include <terrazzo/base/limits.hpp>
#include <terrazzo/format/file_system.hpp>

namespace tz::image {

Result<std::shared_ptr<Fonts>> create_fonts() {
    auto fonts = std::make_shared<Fonts>();
    if (const Result<> status = fonts->api.get_status(); !status)
        return status.error();
    return fonts;
}

Result<> add_font_file(Fonts& fonts, std::string bytes) {
    return fonts.add(std::move(bytes));
}

Result<> Fonts::add(std::string bytes) {
    Font font{std::make_unique<const std::string>(std::move(bytes))};
    if (FT_Face face = nullptr;
        api.FT_New_Memory_Face(get_library(), reinterpret_cast<const FT_Byte*>(font.bytes->data()),
                               static_cast<FT_Long>(font.bytes->size()), 0, &face) == 0)
        font.face = adopt_face(face);
    if (!font.face)
        return make_error(ErrorCode::CorruptData, "the data is not a TrueType or OpenType font");
    added_.push_back(std::move(font));
    return Success{};
}

FT_Face Fonts::select_face(const Text& text) {
    if (FT_Face face = find_added_face(text.font_family, text))
        return face;
    for (const SystemFonts::Match& font :
         system_fonts_.find_matches({text.font_family, text.bold, text.italic}))
        if (FT_Face face = font.has_requested_family || added_.empty() ? open_face(font) : nullptr)
            return face;
    return added_.empty() ? nullptr : find_added_face(added_.front().face->family_name, text);
}

FT_Face Fonts::find_fallback_face(const Text& text, char32_t code_point) {
    for (const Font& font : added_)
        if (api.FT_Get_Char_Index(font.face.get(), code_point) != 0)
            return font.face.get();
    for (const SystemFonts::Match& font :
         system_fonts_.find_matches({text.font_family, text.bold, text.italic}))
        if (FT_Face face = system_fonts_.has_glyph(font, code_point) ? open_face(font) : nullptr)
            return face;
    return nullptr;
}

void Fonts::set_size(FT_Face face, double pixel_size) const {
    api.FT_Set_Char_Size(face, 0, floor_to_int(pixel_size * 64), 72, 72);
}

FT_Library Fonts::get_library() {
    if (FT_Library library = nullptr; !library_ && api.FT_Init_FreeType(&library) == 0)
        library_.reset(library, api.FT_Done_FreeType);
    return library_.get();
}

std::shared_ptr<FT_FaceRec> Fonts::adopt_face(FT_Face face) const {
    const std::shared_ptr<FT_FaceRec> owner(face, api.FT_Done_Face);
    return FT_IS_SCALABLE(face) && face->family_name ? owner : nullptr;
}

FT_Face Fonts::open_face(const SystemFonts::Match& font) {
    const auto [cached, is_new] = opened_.try_emplace({font.path, font.face_index});
    if (!is_new)
        return cached->second.face.get();
    FT_Face face = nullptr;
    // On Windows FreeType cannot open a path outside the ANSI code page.
    if (api.FT_New_Face(get_library(), font.path.c_str(), font.face_index, &face) != 0) {
        Result<std::string> bytes = disk_file_system()->read(font.path, Limits().file_bytes);
        if (!bytes)
            return nullptr;
        const auto& stored = cached->second.bytes = std::make_unique<const std::string>(std::move(*bytes));
        if (api.FT_New_Memory_Face(get_library(), reinterpret_cast<const FT_Byte*>(stored->data()),
                                   static_cast<FT_Long>(stored->size()), font.face_index, &face) != 0)
            return nullptr;
    }
    cached->second.face = adopt_face(face);
    return cached->second.face.get();
}

FT_Face Fonts::find_added_face(std::string_view family, const Text& text) const {
    // A missing style can be synthesized, but an unrequested one cannot be removed.
    const auto get_style_distance = [&](FT_Face face) {
        const auto get_distance = [&](FT_Long flag, bool is_requested) {
            return ((face->style_flags & flag) != 0) == is_requested ? 0 : is_requested ? 1 : 3;
        };
        return get_distance(FT_STYLE_FLAG_BOLD, text.bold) + get_distance(FT_STYLE_FLAG_ITALIC, text.italic);
    };
    FT_Face best = nullptr;
    for (const Font& font : added_)
        if (are_equal_families(font.face->family_name, family) &&
            (!best || get_style_distance(font.face.get()) <= get_style_distance(best)))
            best = font.face.get();
    return best;
}

} // namespace tz::image
