pages_sources = files('pages.c')
