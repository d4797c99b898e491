test('demo',
  executable('test-demo', 'test-demo.c', dependencies: support_dep),
  args: zoetrope_demo,
  env: env_without_leak_check,
  protocol: 'tap',
  timeout: 120,
)
