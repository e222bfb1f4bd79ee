#pragma once

#include <terrazzo/model/diagnostic.hpp>

#include <array>

namespace tz::pipeline {

struct CheckRule {
    std::string_view id;
    Severity severity;
    ErrorCode code;
};

inline constexpr CheckRule absolute_path{"absolute-path", Severity::Error, ErrorCode::InvalidValue};
inline constexpr CheckRule path_case{"path-case", Severity::Error, ErrorCode::NotFound};
inline constexpr CheckRule path_outside_project{"path-outside-project", Severity::Warning,
                                                ErrorCode::InvalidValue};
inline constexpr CheckRule missing_file{"missing-file", Severity::Error, ErrorCode::ReadFailed};
inline constexpr CheckRule missing_property_file{"missing-property-file", Severity::Warning,
                                                 ErrorCode::ReadFailed};
inline constexpr CheckRule undecodable_image{"undecodable-image", Severity::Error, ErrorCode::CorruptData};
inline constexpr CheckRule image_size_changed{"image-size-changed", Severity::Warning,
                                              ErrorCode::InvalidValue};
inline constexpr CheckRule missing_frame_tile{"missing-frame-tile", Severity::Error, ErrorCode::NotFound};
inline constexpr CheckRule missing_tile_image{"missing-tile-image", Severity::Warning, ErrorCode::NotFound};
inline constexpr CheckRule property_type{"property-type", Severity::Error, ErrorCode::TypeMismatch};
inline constexpr CheckRule convertible_property_type{"convertible-property-type", Severity::Warning,
                                                     ErrorCode::TypeMismatch};
inline constexpr CheckRule enum_value{"enum-value", Severity::Error, ErrorCode::TypeMismatch};
inline constexpr CheckRule unknown_type{"unknown-type", Severity::Warning, ErrorCode::NotFound};
inline constexpr CheckRule unknown_member{"unknown-member", Severity::Warning, ErrorCode::NotFound};
inline constexpr CheckRule misspelled_class{"misspelled-class", Severity::Warning, ErrorCode::NotFound};
inline constexpr CheckRule misspelled_member{"misspelled-member", Severity::Warning, ErrorCode::NotFound};
inline constexpr CheckRule misspelled_collision{"misspelled-collision", Severity::Error,
                                                ErrorCode::InvalidValue};
inline constexpr CheckRule missing_object{"missing-object", Severity::Error, ErrorCode::NotFound};
inline constexpr CheckRule duplicate_layer_id{"duplicate-layer-id", Severity::Warning,
                                              ErrorCode::InvalidValue};
inline constexpr CheckRule duplicate_object_id{"duplicate-object-id", Severity::Warning,
                                               ErrorCode::InvalidValue};
inline constexpr CheckRule ambiguous_object{"ambiguous-object", Severity::Error, ErrorCode::InvalidValue};
inline constexpr CheckRule stale_id_counter{"stale-id-counter", Severity::Warning, ErrorCode::InvalidValue};
inline constexpr CheckRule unused_tileset{"unused-tileset", Severity::Warning, ErrorCode::InvalidValue};
/// Reported by the `MapCheck` of the command line, because they need the image module.
inline constexpr CheckRule undrawable_map{"undrawable-map", Severity::Warning, ErrorCode::InvalidValue};
inline constexpr CheckRule undrawable_text{"undrawable-text", Severity::Warning, ErrorCode::NotFound};

inline constexpr std::array all_check_rules{absolute_path,         path_case,
                                            path_outside_project,  missing_file,
                                            missing_property_file, undecodable_image,
                                            image_size_changed,    missing_frame_tile,
                                            property_type,         enum_value,
                                            unknown_type,          unknown_member,
                                            misspelled_class,      misspelled_member,
                                            misspelled_collision,  missing_object,
                                            duplicate_layer_id,    duplicate_object_id,
                                            ambiguous_object,      stale_id_counter,
                                            unused_tileset,        convertible_property_type,
                                            missing_tile_image,    undrawable_map,
                                            undrawable_text};

} // namespace tz::pipeline
