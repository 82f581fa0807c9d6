#!/usr/bin/env bash
# Builds the release archives of the current commit, and their checksums, into dist/.
# It needs only Go and Git. To build some of the targets: scripts/release.sh linux/amd64 windows/amd64
set -euo pipefail
cd "$(dirname "$0")/.."

[ $# -gt 0 ] || set -- {linux,darwin,windows}/{amd64,arm64}
dist=$PWD/dist
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# In a clone, nothing uncommitted gets into a release, and Go finds the commit and its tag for daren version.
git clone --quiet --no-checkout . "$work/source"
git -C "$work/source" checkout --quiet --detach "$(git rev-parse HEAD)"
cd "$work/source"
mkdir "$work/dist"

for target; do
	os=${target%/*} arch=${target#*/} binary=$work/daren format=tar.gz
	[ "$os" != windows ] || binary=$work/daren.exe format=zip
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -buildvcs=true -ldflags='-s -w' -o "$binary" ./cmd/daren
	name=daren_$(go version -m "$binary" | awk '$1 == "mod" { print $3 }')_${os}_$arch
	git -c tar.umask=022 archive --prefix="$name/" --add-file="$binary" --output="$work/dist/$name.$format" HEAD ':(glob)*.md' config.example.yaml docs deploy
	echo "dist/$name.$format"
done

cd "$work/dist"
if command -v sha256sum >/dev/null; then sha256sum daren_*; else shasum -a 256 daren_*; fi >checksums.txt
rm -rf "$dist"
mv "$work/dist" "$dist"
