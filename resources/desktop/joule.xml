<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-joule">
    <comment>Joule scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="joule"/>
    <glob pattern="*.joule"/>
  </mime-type>
</mime-info>
