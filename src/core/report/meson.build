report_sources = files(
  'aggregate.c',
  'frame-choice.c',
  'frame-report-format.c',
  'frame-report.c',
  'info.c',
  'json.c',
)

install_headers('frame-report.h', 'info.h', subdir: 'zoetrope-core/report')
