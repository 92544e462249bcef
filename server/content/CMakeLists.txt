gloam_folder(content gloam_defs gloam_ai PkgConfig::yaml PkgConfig::jansson PkgConfig::expat
             PkgConfig::zlib PkgConfig::zstd)
target_link_libraries(gloam_content PRIVATE PkgConfig::utf8proc)

# Programs look for the shipped config in ../share/gloam, in a build tree as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/config ${PROJECT_BINARY_DIR}/share/gloam SYMBOLIC)
