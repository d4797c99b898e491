report_sources = files(
  'aggregate.c',
  'frame-choice.c',
  'frame-report-format.c',
  'frame-report.c',
  'info.c',
  'instants.c',
  'json.c',
  'scope.c',
)

install_headers(
  'counters.h',
  'frame-report.h',
  'frame-times.h',
  'info.h',
  'locks.h',
  'messages.h',
  'nodes.h',
  'scope.h',
  'series.h',
  'stats.h',
  'style.h',
  'tree.h',
  subdir: 'zoetrope-core/report',
)
