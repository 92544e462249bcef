gloam_folder(access gloam_defs gloam_token PkgConfig::utf8proc Threads::Threads)
