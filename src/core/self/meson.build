self_sources = files(
  'collection.c',
  'flat.c',
  'intake.c',
  'monitor.c',
  'reporter.c',
  'straddlers.c',
)
