gloam_folder(harness gloam_content gloam_nav)
