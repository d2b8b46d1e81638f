#!/bin/sh
# Puts LogitLab in your applications menu, and lets it open experiments, lessons, hand-ins and tables.
# It needs no administrator. Run it again if you move this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
icons=$data/icons/hicolor/scalable/apps

mkdir -p "$data/applications" "$data/mime/packages" "$icons"
cat "$here/logitlab.svg" >"$icons/logitlab.svg"
cat "$here/logitlab-mime.xml" >"$data/mime/packages/logitlab.xml"
# A .desktop file unescapes its command twice.
program=$(printf '%s' "$here/LogitLab" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
    grep -v -e '^Exec=' -e '^#' "$here/logitlab.desktop"
    printf 'Exec=env LOGITLAB_FROM_DESKTOP=1 "%s" %%f\n' "$program"
} >"$data/applications/logitlab.desktop"

if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "LogitLab is in your applications menu."
