gloam_folder(token gloam_base PkgConfig::sodium PkgConfig::jansson)
