joule_add_plugin(fly WIDGETS)
