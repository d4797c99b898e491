export_sources = files(
  'chrome-export.c',
  'trace-writer.c',
)

install_headers('chrome-export.h', subdir: 'zoetrope-core/io/export')
