#!/usr/bin/env bash
# Uses the viewer's window as a person would, on the X display given to it, and prints the titles that it sees.
# It flies forward, drags the slider of relief, takes a screenshot, saves the recipe and quits.
set -euo pipefail

tafoni view terrain --method fractal --samples 33 --window 480x320 --pixel-error 32 --speed 0 &
viewer=$!
trap 'kill $viewer 2>/dev/null || true' EXIT

# Repeats a command until it succeeds, for at most two minutes.
await() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        if ! kill -0 $viewer || [ $SECONDS -gt $deadline ]; then echo "Gave up on: $*" >&2 && exit 1; fi
        sleep 0.1
    done
}
find_window() { window=$(xdotool search --name 'Tafoni: terrain at'); }
place() { xdotool getwindowname "$window" | sed 's/.* at //; s/, .*//'; }
has_left() { [ "$(place)" != "$1" ]; }

# The window takes in events between frames. A screenshot shows that it has had all that came before.
shots=0
sync() {
    shots=$((shots + 1))
    xdotool key p
    await test -e "screenshot$([ $shots = 1 ] || echo "-$shots").png"
}
# While text is being typed, P is a letter. Saving is heard all the same.
sync_by_saving() {
    rm -f terrain.toml
    xdotool key ctrl+s
    await test -e terrain.toml
}

await find_window
xdotool windowfocus --sync "$window" mousemove --window "$window" 420 200
start=$(place)
xdotool keydown w
await has_left "$start"
xdotool keyup w
echo "Flew from $start to $(place)"

xdotool mousemove --window "$window" 60 132 && sync
xdotool click 1 && sync_by_saving
# ImGui drops a frame's letters if Ctrl is down at its end, unless Alt is too.
xdotool type relief && xdotool keydown alt && sync_by_saving && xdotool keyup alt
# Ctrl would also make a text box of the slider, so a click beside the search ends the typing, and P is heard again.
xdotool mousemove --window "$window" 280 132 click 1 && sync_by_saving && sync_by_saving
xdotool mousemove --window "$window" 60 155 && sync
xdotool mousedown 1 && sync
xdotool mousemove --window "$window" 150 155 && sync
xdotool mouseup 1 && sync_by_saving

# The window may be gone before the keys are let go.
xdotool key ctrl+q || true
wait $viewer
