#pragma once

#include "image/extensions.hpp"

#include <fontconfig/fontconfig.h>
#include <fribidi.h>
#include <ft2build.h>
#include <linebreak.h>
#include <raqm.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_OUTLINE_H
#include FT_SYNTHESIS_H

namespace tz::image {

struct TextFunctions : ImportTable {
    TextFunctions() : ImportTable("text", TERRAZZO_TEXT_LIBRARIES) {}

    TERRAZZO_IMPORT(FT_Done_Face);
    TERRAZZO_IMPORT(FT_Done_FreeType);
    TERRAZZO_IMPORT(FT_Get_Advance);
    TERRAZZO_IMPORT(FT_Get_Char_Index);
    TERRAZZO_IMPORT(FT_GlyphSlot_Embolden);
    TERRAZZO_IMPORT(FT_GlyphSlot_Oblique);
    TERRAZZO_IMPORT(FT_Init_FreeType);
    TERRAZZO_IMPORT(FT_Load_Glyph);
    TERRAZZO_IMPORT(FT_New_Face);
    TERRAZZO_IMPORT(FT_New_Memory_Face);
    TERRAZZO_IMPORT(FT_Outline_Translate);
    TERRAZZO_IMPORT(FT_Render_Glyph);
    TERRAZZO_IMPORT(FT_Set_Char_Size);

    TERRAZZO_IMPORT(FcCharSetHasChar);
    TERRAZZO_IMPORT(FcConfigDestroy);
    TERRAZZO_IMPORT(FcConfigSubstitute);
    TERRAZZO_IMPORT(FcDefaultSubstitute);
    TERRAZZO_IMPORT(FcFontSetDestroy);
    TERRAZZO_IMPORT(FcFontSort);
    TERRAZZO_IMPORT(FcInitLoadConfigAndFonts);
    TERRAZZO_IMPORT(FcPatternAddInteger);
    TERRAZZO_IMPORT(FcPatternAddString);
    TERRAZZO_IMPORT(FcPatternCreate);
    TERRAZZO_IMPORT(FcPatternDestroy);
    TERRAZZO_IMPORT(FcPatternGetCharSet);
    TERRAZZO_IMPORT(FcPatternGetInteger);
    TERRAZZO_IMPORT(FcPatternGetString);

    TERRAZZO_IMPORT(fribidi_get_bidi_type);
    TERRAZZO_IMPORT(set_linebreaks_utf32);

    TERRAZZO_IMPORT(raqm_create);
    TERRAZZO_IMPORT(raqm_destroy);
    TERRAZZO_IMPORT(raqm_get_glyphs);
    TERRAZZO_IMPORT(raqm_layout);
    TERRAZZO_IMPORT(raqm_set_freetype_face_range);
    TERRAZZO_IMPORT(raqm_set_freetype_load_flags);
    TERRAZZO_IMPORT(raqm_set_par_direction);
    TERRAZZO_IMPORT(raqm_set_text);
};

} // namespace tz::image
