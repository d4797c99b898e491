project('zoetrope', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'io.github.zoetrope_profiler.Zoetrope'
cc = meson.get_compiler('c')
pkgconfig = import('pkgconfig')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DZOE_VERSION="@0@"'.format(meson.project_version()),
  '-DZOE_APP_ID="@0@"'.format(app_id),
  '-DGETTEXT_PACKAGE="zoetrope"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-Wshadow',
  '-Wmissing-prototypes',
  '-Wstrict-prototypes',
  '-Wformat=2',
  '-Wvla',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  language: 'c',
)

# A parent project's c_std would apply here too. Meson warns of the spelling with one dash.
if meson.is_subproject()
  add_project_arguments('--std=gnu11', language: 'c')
endif

# A game that has this as a subproject gets only the collector and its back ends, unless it asks for more.
wants = {}
foreach part : ['app', 'cli', 'core', 'demo', 'introspection', 'python', 'tests']
  wants += {part: get_option(part).disable_auto_if(meson.is_subproject())}
endforeach

# A wheel has no place for headers or modules, and src/python installs the libraries that it needs.
installs_libraries = not get_option('wheel')

# Installed programs find the libraries under any prefix.
installed_rpath = get_option('prefix') == '/usr' ? '' : get_option('prefix') / get_option('libdir')

# What each part needs, and so which are built.
libm = cc.find_library('m')
libdl = dependency('dl')
threads = dependency('threads')

epoxy = dependency('epoxy', required: get_option('gl'))
has_gl = epoxy.found()
has_demo = wants['demo'].require(has_gl, error_message: 'the demo needs the OpenGL back end').allowed()

# Only the headers: the program passes in its own functions.
has_vulkan = cc.has_header('vulkan/vulkan_core.h', required: get_option('vulkan'))

core_dependencies = [
  dependency('gio-unix-2.0', version: '>= 2.74', required: wants['core']),
  dependency('json-glib-1.0', required: wants['core']),
  dependency('libzstd', required: wants['core']),
]
has_core = true
foreach needed : core_dependencies
  has_core = has_core and needed.found()
endforeach

foreach part : ['app', 'cli', 'introspection']
  wants += {part: wants[part].require(has_core, error_message: 'it needs libzoetrope-core')}
endforeach
has_cli = wants['cli'].allowed() and dependency('pangocairo', required: wants['cli']).found()
has_app = dependency('libadwaita-1', version: '>= 1.2', required: wants['app']).found()
has_gir = dependency('gobject-introspection-1.0', required: wants['introspection']).found()

summary({
  'OpenGL back end': has_gl,
  'Vulkan back end': has_vulkan,
  'Core library': has_core,
  'Introspection': has_gir,
  'Command line': has_cli,
  'App': has_app,
  'Demo': has_demo,
}, bool_yn: true)

if has_app
  subdir('data')
  subdir('po')
endif
subdir('src')
subdir('packaging')
if wants['tests'].require(has_app and has_cli and has_demo, error_message: 'they need every program').allowed()
  subdir('tests')
elif has_cli
  subdir('tests/bench')
endif
