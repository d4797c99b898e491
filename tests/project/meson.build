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

script_env = test_env + {'LIBGL_ALWAYS_SOFTWARE': '1', 'PYTHONDONTWRITEBYTECODE': '1'}
script_python = import('python').find_installation()

if has_gir
  test('project-scripting', script_python,
    args: files('scripting.py'),
    depends: [zoetrope_gir, zoetrope_cli, zoetrope_demo],
    env: script_env + {
      'GI_TYPELIB_PATH': meson.project_build_root() / 'src/core',
      'LD_LIBRARY_PATH': meson.project_build_root() / 'src/core',
    },
    protocol: 'tap',
    timeout: 300,
  )
endif
