subdir('export')
subdir('import')

io_sources = export_sources + import_sources + files(
  'capture-writer.c',
  'chunk-file.c',
  'chunk-reader.c',
  'codec.c',
  'compactor.c',
  'composer.c',
  'connection.c',
  'decoder.c',
  'discovery.c',
  'error.c',
  'loader.c',
  'loader-forget.c',
  'loader-frames.c',
  'loader-tracks.c',
  'merger.c',
  'notes.c',
  'output.c',
  'run.c',
  'session.c',
  'snapshot.c',
  'track-loader.c',
)
