gloam_folder(defs gloam_grid)
