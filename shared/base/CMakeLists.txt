gloam_folder(base m)
