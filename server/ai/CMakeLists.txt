gloam_folder(ai gloam_sim)
