export_sources = files(
  'csv.c',
  'export.c',
  'json-text.c',
  'recompose.c',
  'selection.c',
  'text-writer.c',
  'trace-details.c',
  'trace-events.c',
  'trace-frames.c',
  'trace-metadata.c',
)

install_headers('export.h', subdir: 'zoetrope-core/io/export')
