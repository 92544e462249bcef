gloam_folder(bots gloam_client gloam_token PkgConfig::jansson m)
