gloam_folder(bots gloam_client PkgConfig::jansson m)
