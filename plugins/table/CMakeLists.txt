joule_add_plugin(table)
