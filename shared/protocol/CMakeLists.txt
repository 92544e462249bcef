gloam_folder(protocol gloam_grid PkgConfig::gloam_msgpack PkgConfig::gloam_enet)
