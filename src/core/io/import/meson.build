import_sources = []
