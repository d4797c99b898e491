root = meson.project_source_root()

project_tests = {
  'layers': [root / 'src'],
  'symbols': [libzoetrope, libzoetrope_gl],
  'run': [root / 'run', zoetrope_demo],
  'install': [
    meson.project_build_root(),
    root / 'README.md',
    root / 'docs/gpu.md',
    get_option('prefix') / get_option('bindir'),
    get_option('prefix') / get_option('libdir'),
  ] + (has_python ? [python.full_path(), get_option('prefix') / python_install_dir, root / 'docs/python.md'] : []),
}

foreach name, arguments : project_tests
  test('project-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep),
    args: arguments,
    env: test_env,
    protocol: 'tap',
    timeout: 300,
    # Installing first builds whatever is out of date, which must not happen under a running test.
    is_parallel: name != 'install',
  )
endforeach
