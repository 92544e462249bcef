gloam_folder(nav gloam_grid)
