model_dep = declare_dependency(
  link_with: static_library('test-model', 'model.c', dependencies: support_dep),
  include_directories: '.',
  dependencies: support_dep,
)

foreach name : ['frame-store', 'malformed', 'rows', 'track', 'workers']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: model_dep),
    suite: 'store',
    env: test_env,
    protocol: 'tap',
    timeout: 300,
  )
endforeach
