#!/usr/bin/env bash
# Rewrites expected/ with what Tiled makes of the formats in extensions/. The files there are from Tiled 1.8.2.
set -euo pipefail
cd "$(dirname "$0")"
XDG_CONFIG_HOME=$(mktemp -d)
export XDG_CONFIG_HOME QT_QPA_PLATFORM=offscreen
trap 'rm -rf "$XDG_CONFIG_HOME"' EXIT
mkdir "$XDG_CONFIG_HOME/tiled"
cp -r extensions "$XDG_CONFIG_HOME/tiled/"

while read -r kind format input; do
    name=$(basename "$input").$format
    tiled "--export-$kind" "$format" "../../examples/assets/$input" "$XDG_CONFIG_HOME/$name"
    cp "$XDG_CONFIG_HOME/$name" expected/
done <<'END'
map describe platformer/level.tmx
map describe tactics/hexagonal.tmx
map describe tactics/isometric.tmx
map edit physics/arena.tmx
map utilities physics/arena.tmx
tileset describe overworld/terrain.tsx
END
