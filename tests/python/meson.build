# A sanitizer's runtime must be first in the process, and Python is built without one.
if not has_python or get_option('b_sanitize') != 'none'
  subdir_done()
endif

test_native = shared_module('native', 'native.c', dependencies: [zoetrope_dep, threads])
scenario_dep = declare_dependency(
  link_with: static_library('test-scenario', 'scenario.c', dependencies: support_dep),
  dependencies: support_dep,
)

python_tests = {'command': [], 'marks': [], 'tracing': []}
python_embed_dep = python.dependency(embed: true, include_type: 'system', required: false)
if python_embed_dep.found()
  python_tests += {'embedding': python_embed_dep}
endif

foreach name, extra_dep : python_tests
  test('python-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [scenario_dep, extra_dep]),
    depends: python_package + test_native,
    env: test_env + {
      'PYTHONDONTWRITEBYTECODE': '1',
      'PYTHONPATH': python_path + ':' + meson.current_source_dir(),
      'TEST_NATIVE': test_native.full_path(),
      'TEST_PYTHON': python.full_path(),
    },
    protocol: 'tap',
    suite: 'python',
    timeout: 180,
  )
endforeach
