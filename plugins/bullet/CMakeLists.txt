find_package(PkgConfig REQUIRED)
pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET GLOBAL bullet-float64)
joule_add_plugin(bullet LINK PkgConfig::BULLET)
