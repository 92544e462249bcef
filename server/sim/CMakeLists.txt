gloam_folder(sim gloam_defs gloam_nav)
