gloam_folder(net gloam_view)
