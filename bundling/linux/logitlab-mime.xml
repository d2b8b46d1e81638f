<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-logitlab">
    <comment>LogitLab experiment</comment>
    <icon name="logitlab"/>
    <glob pattern="*.logitlab"/>
  </mime-type>
  <mime-type type="application/x-logitlab-lesson">
    <comment>LogitLab lesson</comment>
    <icon name="logitlab"/>
    <glob pattern="*.logitlesson"/>
  </mime-type>
  <mime-type type="application/x-logitlab-hand-in">
    <comment>LogitLab hand-in</comment>
    <icon name="logitlab"/>
    <glob pattern="*.logitwork"/>
  </mime-type>
</mime-info>
