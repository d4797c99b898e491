gir_sources = files('capture.c', 'options.c', 'report.c', 'walk.c')
gir_header = files('script.h')
