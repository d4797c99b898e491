i18n.gettext('zoetrope', preset: 'glib')
