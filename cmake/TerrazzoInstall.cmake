include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/terrazzo)

# One export a part, so that find_package asks only for the dependencies of the parts in use.
get_property(libraries GLOBAL PROPERTY TERRAZZO_LIBRARIES)
foreach(library IN LISTS libraries)
    install(TARGETS ${library} EXPORT ${library})
    # An export includes every file whose name starts with its own, which must not take in the config file.
    install(EXPORT ${library} FILE ${library}-targets.cmake NAMESPACE terrazzo:: DESTINATION ${package_dir})
endforeach()
install(DIRECTORY include/terrazzo TYPE INCLUDE)

write_basic_package_version_file(terrazzo-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/terrazzo-config.cmake cmake/TerrazzoDependencies.cmake
              ${PROJECT_BINARY_DIR}/terrazzo-config-version.cmake
        DESTINATION ${package_dir})

# pkg-config knows terrazzo, terrazzo-image and so on. QuickJS and EnTT it does not know, so their parts are for CMake.
set(pc_terrazzo_PRIVATE "pugixml simdjson libdeflate libzstd")
set(pc_terrazzo_image_PUBLIC "terrazzo")
set(pc_terrazzo_image_PRIVATE "freetype2 libdeflate libisal spng libturbojpeg libwebp")
set(pc_terrazzo_opengl_PUBLIC "terrazzo-image")
set(pc_terrazzo_sdl2_PUBLIC "terrazzo-image sdl2")
set(pc_terrazzo_sdl3_PUBLIC "terrazzo-image sdl3")
set(pc_terrazzo_box2d_PUBLIC "terrazzo box2d")
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
foreach(library IN LISTS libraries)
    string(REPLACE _ - pc_name ${library})
    set(pc_public "${pc_${library}_PUBLIC}")
    set(pc_private "${pc_${library}_PRIVATE}")
    if(NOT BUILD_SHARED_LIBS)
        string(STRIP "${pc_public} ${pc_private}" pc_public)
        set(pc_private "")
    endif()
    if(pc_public OR pc_private)
        configure_file(packaging/terrazzo.pc.in ${pc_name}.pc @ONLY)
        install(FILES ${PROJECT_BINARY_DIR}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    endif()
endforeach()

install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(TARGET terrazzo_cli)
    install(FILES packaging/terrazzo.bash RENAME terrazzo DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    if(NOT CMAKE_CROSSCOMPILING)
        install(CODE "set(PROGRAM \"$<TARGET_FILE:terrazzo_cli>\")
                      set(OUT \"${PROJECT_BINARY_DIR}/terrazzo.1\")
                      include(\"${PROJECT_SOURCE_DIR}/packaging/man_page.cmake\")")
        install(FILES ${PROJECT_BINARY_DIR}/terrazzo.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_PACKAGE_CONTACT "The Terrazzo authors")
    set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libpugixml-dev, libsimdjson-dev, libdeflate-dev, libzstd-dev, libfreetype-dev, \
libisal-dev, libspng-dev, libturbojpeg0-dev, libwebp-dev")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libsdl2-dev, fonts-dejavu-core")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libbox2d-dev, tiled")
    include(CPack)
endif()
