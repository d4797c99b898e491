test('demo',
  executable('test-demo', 'test-demo.c', dependencies: support_dep),
  args: zoetrope_demo,
  env: mesa_env,
  protocol: 'tap',
  timeout: 120,
)
