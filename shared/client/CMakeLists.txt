gloam_folder(client gloam_protocol)
