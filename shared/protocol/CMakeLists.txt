gloam_folder(protocol gloam_grid PkgConfig::msgpack PkgConfig::enet)
