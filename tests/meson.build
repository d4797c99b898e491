subdir('bench')

if not add_languages('cpp', native: false, required: get_option('tests'))
  subdir_done()
endif

# Tests see nothing of the user's own programs, settings or captures.
test_env = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-warnings',
  'GSETTINGS_BACKEND': 'memory',
  'GIO_USE_VFS': 'local',
  'LC_ALL': 'C.UTF-8',
}
foreach name : [
  'CATEGORIES', 'CLOCK', 'CPUS', 'ENABLED', 'FLIGHT', 'HISTORY', 'LABEL', 'LISTEN', 'OUTPUT', 'PRIORITY', 'ROTATE',
  'TOKEN', 'WAIT',
]
  test_env += {'ZOETROPE_' + name: ''}
endforeach

subdir('support')
subdir('wire')
subdir('collector')
subdir('gpu')
subdir('store')
subdir('io')
subdir('control')
subdir('import')
subdir('export')
subdir('tracy')
subdir('report')
subdir('analysis')
subdir('render')
subdir('cli')
subdir('fuzz')
subdir('demo')
if sanitizers != 'thread'
  subdir('ui')
  subdir('timeline')
endif
subdir('python')
subdir('project')
