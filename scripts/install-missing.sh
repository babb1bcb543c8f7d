#!/usr/bin/env bash
# Usage: scripts/install-missing.sh NEED...
# Installs those of postgres, redis, pgbouncer, iproute2, bubblewrap, chromium, firefox, curl and cc
# that this machine lacks, with apt, dnf or Homebrew. It is silent when nothing is missing.
set -euo pipefail

# The places that internal/local searches besides PATH.
for dir in /usr/lib/postgresql/*/bin /usr/pgsql-*/bin \
	{/opt/homebrew,/usr/local,/home/linuxbrew/.linuxbrew}/{opt/postgresql*/bin,bin}; do
	PATH=$PATH:$dir
done

any_of() {
	local program
	for program; do
		command -v "$program" >/dev/null && return
	done
	return 1
}

is_installed() {
	case $1 in
	postgres) any_of postgres && any_of initdb ;;
	redis) any_of redis-server valkey-server ;;
	pgbouncer) any_of pgbouncer /usr/sbin/pgbouncer ;;
	iproute2) any_of ip /usr/sbin/ip || [[ $OSTYPE != linux* ]] ;;
	bubblewrap) any_of bwrap || [[ $OSTYPE != linux* ]] ;;
	chromium)
		any_of chromium chromium-browser google-chrome \
			"/Applications/Chromium.app/Contents/MacOS/Chromium" \
			"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
		;;
	firefox)
		# Ubuntu has only a snap or its stub. The tests pass over those, but apt has no other to offer.
		any_of firefox-esr firefox "/Applications/Firefox.app/Contents/MacOS/firefox"
		;;
	curl) any_of curl ;;
	cc) "$(go env CC)" -E - <<<'#include <stdlib.h>' &>/dev/null ;;
	*) fail "Unknown need: $1" ;;
	esac
}

packages_for() {
	case $manager:$1 in
	apt-get:postgres) echo postgresql ;;
	apt-get:redis) echo redis-server ;;
	apt-get:firefox) echo firefox-esr ;;
	apt-get:cc) echo gcc libc6-dev ;;
	dnf:postgres) echo postgresql-server ;;
	dnf:iproute2) echo iproute ;;
	dnf:cc) echo gcc glibc-devel ;;
	brew:postgres) echo postgresql@17 ;;
	brew:chromium) echo homebrew/cask/google-chrome ;;
	brew:firefox) echo homebrew/cask/firefox ;;
	brew:cc) echo gcc ;;
	*) echo "$1" ;;
	esac
}

fail() {
	echo "$*" >&2
	exit 1
}

announce() {
	echo "+ $*" >&2
	"$@"
}

as_root() {
	if [[ $EUID == 0 ]]; then
		announce "$@"
	elif any_of sudo; then
		announce sudo "$@"
	else
		fail "There is no sudo. Run this as root, then try again: $manager install ${packages[*]}"
	fi
}

missing=()
for need; do
	is_installed "$need" || missing+=("$need")
done
[[ ${#missing[@]} == 0 ]] && exit

for manager in apt-get dnf brew ""; do
	any_of "$manager" && break
done
[[ $manager ]] || fail "Missing: ${missing[*]}. There is no apt, dnf or Homebrew here; install them and try again."

packages=()
for need in "${missing[@]}"; do
	read -ra names <<<"$(packages_for "$need")"
	packages+=("${names[@]}")
done

echo "Missing: ${missing[*]}. Installing with $manager." >&2
case $manager in
apt-get)
	if [[ ${missing[*]} =~ postgres|redis|pgbouncer ]]; then
		echo "apt also sets up system-wide servers. puzzleq runs its own, so you can disable those." >&2
	fi
	# One unreachable third-party source need not stop the installation.
	as_root apt-get update -qq || true
	as_root env DEBIAN_FRONTEND=noninteractive \
		apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${packages[@]}"
	;;
dnf) as_root dnf install -y "${packages[@]}" ;;
brew) announce brew install "${packages[@]}" ;;
esac
