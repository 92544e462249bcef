gloam_folder(admin gloam_game PkgConfig::microhttpd PkgConfig::jansson PkgConfig::sodium
             Threads::Threads)
