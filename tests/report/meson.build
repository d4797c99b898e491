foreach name, extra : {'frame-report': [], 'graphs': [], 'large': [], 'random': ['story.c'], 'scale': [], 'table': []}
  test('report-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), extra, dependencies: [model_dep, libm]),
    suite: 'report',
    env: test_env,
    protocol: 'tap',
    timeout: 300,
  )
endforeach
