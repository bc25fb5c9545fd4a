#!/usr/bin/env bash
# Unpack the PokerTH 2 of Debian forky, with its libraries, into DIR/root. It comes from the Debian
# mirror that apt uses, takes 700 MB, and leaves the system's packages alone.
#
# Usage: get_pokerth2.sh DIR; then PTH_ROOT=DIR/root start_pokerth.sh PLAYERS
set -euo pipefail

folder=$(realpath -m "${1:?usage: get_pokerth2.sh DIR}")
apt=$folder/apt root=$folder/root
# shellcheck disable=SC2016 # apt expands it.
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sed -n 1p)

mkdir -p "$apt"/{lists/partial,cache/archives/partial,parts} "$root"
touch "$apt/status"
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >"$apt/sources.list"
options=(
    -qq --no-install-recommends -o Acquire::Languages=none -o APT::Sandbox::User="$(id -un)"
    -o Dir::Etc::sourcelist="$apt/sources.list" -o Dir::Etc::sourceparts="$apt/parts"
    -o Dir::State::lists="$apt/lists" -o Dir::State::status="$apt/status"
    -o Dir::State::extended_states="$apt/states" -o Dir::Cache="$apt/cache"
)
apt-get "${options[@]}" update
apt-get "${options[@]}" --download-only install pokerth fonts-dejavu-core libqt6sql6-sqlite pipewire-bin
for package in "$apt"/cache/archives/*.deb; do dpkg-deb -x "$package" "$root"; done
rm -r "$apt"
# PokerTH needs forky's loader, and seeks its data beside /proc/self/exe, which is then that loader.
cp -L "$root"/usr/lib/*/ld-linux-*.so.* "$root/usr/games/ld.so"
