ui_dependencies = [
  render_dep,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
  # Newer calls are then errors, and newer deprecations are silent.
  declare_dependency(compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ]),
]

ui_resources = import('gnome').compile_resources('zoetrope-resources', 'zoetrope.gresource.xml',
  source_dir: ['.', '../../data/icons'],
  c_name: 'zoe',
)

subdir('timeline')
subdir('pages')

libui = static_library('ui',
  'application.c',
  'chore.c',
  'connector.c',
  'devices.c',
  'document-open.c',
  'document.c',
  'export.c',
  'frame-names.c',
  'frame-picker.c',
  'holder.c',
  'launch.c',
  'lazy-page.c',
  'notices.c',
  'paned.c',
  'preview.c',
  'programs.c',
  'progress.c',
  'query.c',
  'question.c',
  'report-panel.c',
  'report-recipe.c',
  'report-sheet.c',
  'rows.c',
  'settings.c',
  'spools.c',
  'start-page.c',
  'switches.c',
  'target.c',
  'theme.c',
  'window-actions.c',
  'window-choosers.c',
  'window-export.c',
  'window-launch.c',
  'window-protect.c',
  'window-runs.c',
  'window-status.c',
  'window.c',
  'workspace.c',
  pages_sources,
  timeline_sources,
  ui_resources,
  dependencies: ui_dependencies,
)

# Whole, because nothing refers to the resources by name.
ui_dep = declare_dependency(link_whole: libui, sources: compiled_schema, dependencies: ui_dependencies)

zoetrope_app = executable('zoetrope', 'main.c',
  c_args: '-DZOE_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  dependencies: ui_dep,
  install: true,
  install_rpath: installed_rpath,
)
