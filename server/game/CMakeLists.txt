gloam_folder(game gloam_ai)
