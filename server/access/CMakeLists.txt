gloam_folder(access gloam_defs gloam_token Threads::Threads)
