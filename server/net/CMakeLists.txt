gloam_folder(net gloam_view gloam_access)
