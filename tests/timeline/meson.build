test('timeline-view',
  executable('test-view', 'test-view.c', dependencies: [ui_dep, render_support_dep]),
  env: test_env,
  protocol: 'tap',
  timeout: 120,
)

foreach name : ['moving', 'tools']
  test('timeline-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'fixture.c', dependencies: [driver_dep, render_support_dep]),
    env: test_env,
    protocol: 'tap',
    timeout: 400,
  )
endforeach
