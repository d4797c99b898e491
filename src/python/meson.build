# With no name, this is the Python that runs meson: the system's, whatever comes first on PATH.
python = import('python').find_installation(get_option('python_program'), required: wants['python'])
has_python = false
if python.found()
  python_dep = python.dependency(include_type: 'system', required: wants['python'])
  wanted = wants['python'].require(python.language_version().version_compare('>= 3.11'),
    error_message: 'the module needs Python 3.11 or later',
  )
  # Meson 1.0 calls the dependency found even when its headers are missing.
  has_python = python_dep.found() and cc.has_header('Python.h', dependencies: python_dep, required: wanted)
endif
summary('Python module', has_python ? python.full_path() : 'no')
if not has_python
  subdir_done()
endif

# Meson's own choice under /usr/local is a folder that Debian's Python does not search.
python_install_dir = get_option('python.platlibdir')
if get_option('wheel')
  python_install_dir = python.get_install_dir(pure: false)
elif python_install_dir == ''
  python_install_dir = run_command(python, files('find-install-dir.py'), get_option('prefix'), check: true).stdout().strip()
endif

# For tests/project/check.sh.
configure_file(output: 'interpreter', command: [python, '-c', 'import sys; print(sys.executable)'], capture: true)

python_path = meson.current_build_dir()
python_c_sources = files(
  'events.c',
  'hook-monitoring.c',
  'hook-profile.c',
  'light-method.c',
  'module.c',
  'site.c',
  'stack.c',
  'thread-name.c',
  'tracer.c',
  'zone.c',
)
subdir('zoetrope')
