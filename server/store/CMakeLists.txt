gloam_folder(store gloam_sim gloam_access PkgConfig::hiredis PkgConfig::jansson PkgConfig::sodium
             Threads::Threads)
