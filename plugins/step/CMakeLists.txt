joule_add_plugin(step)
