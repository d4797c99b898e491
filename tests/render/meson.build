foreach name : ['frame-bars', 'palette', 'tracks', 'viewport']
  test('render-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'picture.c', dependencies: [render_dep, support_dep]),
    env: test_env,
    protocol: 'tap',
    timeout: 120,
  )
endforeach
