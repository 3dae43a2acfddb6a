joule_add_plugin(pendulum WIDGETS)
