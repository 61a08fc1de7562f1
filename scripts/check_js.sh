#!/usr/bin/env bash
# Lints and type-checks the page's scripts that start with `// @ts-check`. Every new script must.
# The tools go into the folder that is given, or else into a temporary one.
set -euo pipefail
static=$(cd "$(dirname "$0")/../cardgen/web" && pwd)
untyped=" cards.js controls.js dom.js edition.js faults.js pictures.js rules.js sheets.js zoom.js "
if [ $# -gt 0 ]; then
    tools=$1
else
    tools=$(mktemp -d)
    trap 'rm -rf "$tools"' EXIT
fi
mkdir -p "$tools"
cd "$tools"
[ -x node_modules/.bin/tsc ] || npm install --prefix . --silent --no-save --no-package-lock --ignore-scripts \
    eslint@9.39.5 @eslint/js@9.39.5 typescript@5.9.3

rm -rf page
cp -r "$static" page
typed=()
while IFS= read -r file; do
    if [ "$(head -n 1 "$file")" = "// @ts-check" ]; then
        typed+=("$file")
    elif [[ $untyped != *" ${file#page/} "* ]]; then
        echo "${file#page/} must start with // @ts-check"
        exit 1
    else
        # What TypeScript would guess of an untyped script is no contract, so its exports pass as they are.
        sed -nE 's/^export (async )?(function|const|let) ([^ (]+).*/export const \3: any;/p' "$file" >"${file%.js}.d.ts"
    fi
done < <(find page -name '*.js')

# TypeScript knows the browser's names, so it is the one to report an undefined one.
cat >eslint.config.mjs <<'CONFIG'
import js from "@eslint/js";
export default [js.configs.recommended, { rules: { "no-undef": "off", "no-var": "error", "prefer-const": "error", eqeqeq: "error" } }];
CONFIG
node_modules/.bin/eslint --max-warnings 0 "${typed[@]}"
node_modules/.bin/tsc --noEmit --allowJs --strict --skipLibCheck --target es2023 --module preserve \
    --lib es2023,dom,dom.iterable "${typed[@]}"
echo "${#typed[@]} scripts checked"
