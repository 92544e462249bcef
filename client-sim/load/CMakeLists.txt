gloam_folder(load gloam_bots PkgConfig::curl Threads::Threads)
