gloam_folder(view gloam_sim gloam_protocol PkgConfig::sodium)
