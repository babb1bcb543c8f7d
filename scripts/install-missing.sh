#!/usr/bin/env bash
# Usage: scripts/install-missing.sh [--check] NEED...
# Installs those of postgres, redis, pgbouncer, iproute2, bubblewrap, chromium, firefox, curl and cc
# that this machine lacks, with apt, dnf or Homebrew. It is silent when nothing is missing.
# Where a browser comes only as a snap, as on Ubuntu, it says what to install instead, and succeeds.
# With --check it installs nothing, and exits with 1 if anything is missing.
set -euo pipefail

# The tests look for browsers only on the user's own PATH.
browser_path=$PATH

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

# The tests cannot use a snap. These are the rules of isSnap in internal/testenv/browser/find.go.
is_snap() {
	local target
	target=$(readlink -f "$1" 2>/dev/null) || target=$1
	[[ $target == */snap || $target == /snap/* ]] && return
	grep -qa '^#!' <(head -c 2 "$1") && grep -qaE '/snap/|snap install' <(head -c 16384 "$1")
}

# Prints every path at which a browser is installed, whether it is a snap or not.
paths_of() {
	local PATH=$browser_path
	case $1 in
	chromium)
		type -aP chromium chromium-browser google-chrome \
			"/Applications/Chromium.app/Contents/MacOS/Chromium" \
			"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
		;;
	firefox) type -aP firefox-esr firefox "/Applications/Firefox.app/Contents/MacOS/firefox" ;;
	esac || true
}

has_usable_browser() {
	local path
	while read -r path; do
		is_snap "$path" || return 0
	done < <(paths_of "$1")
	return 1
}

is_installed() {
	case $1 in
	postgres) any_of postgres && any_of initdb ;;
	redis) any_of redis-server valkey-server ;;
	pgbouncer) any_of pgbouncer /usr/sbin/pgbouncer ;;
	iproute2) any_of ip /usr/sbin/ip || [[ $OSTYPE != linux* ]] ;;
	bubblewrap) any_of bwrap || [[ $OSTYPE != linux* ]] ;;
	chromium | firefox) has_usable_browser "$1" ;;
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

# Ubuntu's apt has no real package of either browser, only a stub that depends on snapd.
apt_has_only_snap() {
	local stub
	case $manager:$1 in
	apt-get:chromium) stub=chromium-browser ;;
	apt-get:firefox) stub=firefox ;;
	*) return 1 ;;
	esac
	[[ $(apt-cache show "$(packages_for "$1")" 2>/dev/null) != *Version:* ]] &&
		[[ $(apt-cache show "$stub" 2>/dev/null) == *Depends:*snapd* ]]
}

say_skipped() {
	case $1 in
	chromium) echo "SKIPPING the tests in Chromium, which is only a snap here. To run them, install Google Chrome's .deb from google.com/chrome." ;;
	firefox) echo "SKIPPING the tests in Firefox, which is only a snap here. To run them, install Firefox's .deb from packages.mozilla.org." ;;
	esac >&2
}

# Drops from $missing the browsers that apt has only as snaps, and sets $packages for the rest. Exits if nothing is left.
choose_packages() {
	local need names kept=()
	packages=()
	for need in "${missing[@]}"; do
		if apt_has_only_snap "$need"; then
			say_skipped "$need"
		else
			read -ra names <<<"$(packages_for "$need")"
			packages+=("${names[@]}")
			kept+=("$need")
		fi
	done
	[[ ${#kept[@]} == 0 ]] && exit
	missing=("${kept[@]}")
}

only_check=
if [[ ${1-} == --check ]]; then
	only_check=1
	shift
fi

missing=()
for need; do
	is_installed "$need" || missing+=("$need")
done
[[ ${#missing[@]} == 0 ]] && exit
[[ $only_check ]] && exit 1

for manager in apt-get dnf brew ""; do
	any_of "$manager" && break
done
[[ $manager ]] || fail "Missing: ${missing[*]}. There is no apt, dnf or Homebrew here; install them and try again."

choose_packages
echo "Missing: ${missing[*]}. Installing with $manager." >&2
case $manager in
apt-get)
	if [[ ${missing[*]} =~ postgres|redis|pgbouncer ]]; then
		echo "apt also sets up system-wide servers. puzzleq runs its own, so you can disable those." >&2
	fi
	# One unreachable third-party source need not stop the installation.
	as_root apt-get update -qq || true
	choose_packages # again, since apt may have had no lists before the update
	as_root env DEBIAN_FRONTEND=noninteractive \
		apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${packages[@]}"
	;;
dnf) as_root dnf install -y "${packages[@]}" ;;
brew) announce brew install "${packages[@]}" ;;
esac

# make test skips the tests of a browser that is still missing, so that must never go unsaid.
for need in "${missing[@]}"; do
	[[ $need == chromium || $need == firefox ]] || continue
	is_installed "$need" && continue
	[[ $(paths_of "$need") ]] || fail "$manager has installed $need, but it is not on the PATH."
	say_skipped "$need"
done
