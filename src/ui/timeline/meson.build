timeline_sources = files(
  'describe.c',
  'details.c',
  'timeline-keys.c',
  'timeline-overlay.c',
  'timeline-pointer.c',
  'timeline.c',
  'view.c',
)

timeline_sources += import('gnome').compile_resources('timeline-resources', 'timeline.gresource.xml', c_name: 'zoe_timeline')
