import_sources = files(
  'import.c',
  'ingest.c',
  'refusal.c',
  'source.c',
)
