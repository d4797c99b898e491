test('frame-report', executable('test-frame-report', 'test-frame-report.c', dependencies: model_dep),
  suite: 'report',
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
