gloam_folder(record gloam_game PkgConfig::jansson PkgConfig::sodium PkgConfig::zlib
             PkgConfig::zstd Threads::Threads)
