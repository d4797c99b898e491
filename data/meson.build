datadir = get_option('datadir')

install_data(app_id + '.desktop', install_dir: datadir / 'applications')
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
# For runs from the build folder.
compiled_schema = import('gnome').compile_schemas(depend_files: app_id + '.gschema.xml')

import('gnome').post_install(glib_compile_schemas: true)
