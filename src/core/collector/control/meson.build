control_sources = files(
  'address.c',
  'descriptor.c',
  'environment.c',
  'facts.c',
  'feed.c',
  'file-sink.c',
  'listener.c',
  'output-file.c',
  'scheduling.c',
  'server.c',
)
