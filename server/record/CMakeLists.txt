gloam_folder(record gloam_game PkgConfig::jansson)
