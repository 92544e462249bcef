gloam_folder(harness gloam_record gloam_content gloam_nav m)
