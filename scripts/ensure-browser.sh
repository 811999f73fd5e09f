#!/bin/sh
# Installs a browser if Sentinel finds none: Debian's headless shell where there is one, and otherwise Google's, into .cache.
set -eu
cd "$(dirname "$0")/.."

if go run ./cmd/sentinel doctor | grep -q '^ok *browser'; then
	exit 0
fi

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

if command -v apt-get >/dev/null && as_root apt-get update -qq && apt-cache show chromium-headless-shell >/dev/null 2>&1; then
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium-headless-shell fonts-noto-cjk fonts-liberation
else
	shell=$(npx --yes @puppeteer/browsers install chrome-headless-shell@stable --path "$PWD/.cache/downloads" --format '{{path}}' | tail -n 1)
	mkdir -p .cache/browser
	printf '#!/bin/sh\nexec "%s" "$@"\n' "$shell" >.cache/browser/chrome-headless-shell
	chmod +x .cache/browser/chrome-headless-shell
fi
go run ./cmd/sentinel doctor
