gloam_folder(store gloam_sim PkgConfig::hiredis PkgConfig::jansson PkgConfig::sodium
             Threads::Threads)
