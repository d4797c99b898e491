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

# Installed programs find the libraries under any prefix.
installed_rpath = get_option('prefix') / get_option('libdir')

subdir('data')
subdir('src')
subdir('po')
subdir('tests')
