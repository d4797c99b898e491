test('ui-report-sheet',
  executable('test-report-sheet', 'test-report-sheet.c', dependencies: [ui_dep, support_dep]),
  env: test_env,
  protocol: 'tap',
)

test('ui-data',
  executable('test-data', 'test-data.c', dependencies: support_dep),
  args: [meson.project_source_root(), desktop_file, metainfo_file],
  env: test_env,
  protocol: 'tap',
)

x11 = dependency('gtk4-x11')
driver_dep = declare_dependency(
  link_with: static_library('driver', 'driver.c', 'driver-input.c', dependencies: [ui_dependencies, support_dep, x11]),
  include_directories: '.',
  dependencies: [ui_dep, support_dep, x11],
)

opens_file_dialog = ['analysis', 'file', 'live', 'panel', 'start']

foreach name : ['file', 'live', 'panel', 'start', 'table-input']
  test('ui-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'tables.c', 'ten-frames.c', dependencies: driver_dep),
    env: (name in opens_file_dialog ? env_without_leak_check : test_env) + {
      'TEST_APP': zoetrope_app.full_path(),
      'TEST_DEMO': zoetrope_demo.full_path(),
    },
    depends: [zoetrope_app, zoetrope_demo],
    protocol: 'tap',
    timeout: 400,
  )
endforeach

foreach name : ['analysis', 'tables', 'tree']
  test('ui-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'tables.c', 'ten-frames.c',
      dependencies: [driver_dep, game_dep, render_support_dep],
    ),
    env: (name in opens_file_dialog ? env_without_leak_check : test_env) + {'TEST_DEMO': zoetrope_demo.full_path()},
    depends: zoetrope_demo,
    protocol: 'tap',
    timeout: 400,
  )
endforeach

bench_gestures = executable('bench-gestures', 'bench-gestures.c', 'stopwatch.c', dependencies: driver_dep)
executable('bench-window', 'bench-window.c', 'bench-live.c', 'bench-shapes.c', 'stopwatch.c',
  c_args: [
    '-DCLI="@0@"'.format(zoetrope_cli.full_path()),
    '-DGESTURES="@0@"'.format(bench_gestures.full_path()),
    '-DWORKLOAD="@0@"'.format(bench_workload.full_path()),
  ],
  dependencies: driver_dep,
  link_depends: [bench_gestures, bench_workload, zoetrope_cli],
)

run_target('screenshots',
  command: [executable('take-screenshots', 'screenshots.c', 'tables.c', dependencies: [driver_dep, game_dep]), meson.project_source_root() / 'docs'],
  depends: zoetrope_demo,
)
