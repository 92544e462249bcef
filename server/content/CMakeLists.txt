gloam_folder(content gloam_defs PkgConfig::yaml PkgConfig::jansson PkgConfig::expat
             PkgConfig::zlib PkgConfig::zstd)
