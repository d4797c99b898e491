self_sources = files(
  'flat.c',
  'intake.c',
  'monitor.c',
)
