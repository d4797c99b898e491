render_support_dep = declare_dependency(
  link_with: static_library('render-support', 'every-kind.c', 'picture.c', dependencies: [render_dep, support_dep]),
  include_directories: '.',
  dependencies: [render_dep, support_dep],
)

foreach name : ['events', 'files', 'frame-bars', 'layout', 'palette', 'tracks', 'viewport']
  test('render-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: render_support_dep),
    env: test_env,
    protocol: 'tap',
    timeout: 120,
  )
endforeach
