#!/usr/bin/env bash
# Usage: scripts/dist.sh VERSION
# Builds the release files in dist/. PLATFORMS narrows the list of os/arch pairs.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

version=$1
platforms=${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64}
nfpm=github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0

# deb_version rewrites the output of git describe so that dpkg orders it rightly:
# an untagged build, then v1.0.0-rc1, then v1.0.0, then v1.0.0-3-gabcdef0.
deb_version() {
	if [[ $1 =~ ^v?[0-9]+\.[0-9]+ ]]; then
		sed -E 's/^v//; s/-([0-9]+)-g([0-9a-f]+)/+\1.g\2/; s/-dirty$/+dirty/; s/-/~/g' <<<"$1"
	else
		echo "0.0.0+$(git rev-list --count HEAD 2>/dev/null || echo 0).${1//[^[:alnum:]]/.}"
	fi
}

# The archives belong to root, whoever builds them.
if [[ $(tar --version) == *GNU* ]]; then
	tar_flags=(--owner=0 --group=0 --numeric-owner --sort=name)
else
	tar_flags=(--uid 0 --gid 0 --numeric-owner --no-mac-metadata --no-xattrs)
fi

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
rm -rf dist
mkdir dist "$stage/completions"

scripts/build.sh "$version" "$stage/puzzleq"
for shell in bash zsh fish; do
	"$stage/puzzleq" completion $shell >"$stage/completions/puzzleq.$shell"
done

for platform in $platforms; do
	os=${platform%/*} arch=${platform#*/}
	name=puzzleq_${version#v}_${os}_$arch
	contents=$stage/$name
	echo "Building $name" >&2

	GOOS=$os GOARCH=$arch GOFLAGS="$(go env GOFLAGS) -trimpath" GO_LDFLAGS="-s -w" \
		scripts/build.sh "$version" "$contents/puzzleq"
	cp -R "$stage/completions" LICENSE README.md CHANGELOG.md docs examples "$contents"
	tar "${tar_flags[@]}" -czf "dist/$name.tar.gz" -C "$stage" "$name"

	if [[ $os == linux ]]; then
		CONTENTS=$contents ARCH=$arch DEB_VERSION=$(deb_version "$version") \
			go run $nfpm package --config packaging/nfpm.yaml --packager deb --target dist
	fi
done

cd dist
sha256=(sha256sum)
command -v sha256sum >/dev/null || sha256=(shasum -a 256)
"${sha256[@]}" puzzleq_* | tee SHA256SUMS
