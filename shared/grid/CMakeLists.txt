gloam_folder(grid gloam_base)
