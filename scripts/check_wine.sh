#!/usr/bin/env bash
# Runs the tests on Windows' Python under Wine: scripts/check_wine.sh FOLDER [pytest's arguments]
# FOLDER keeps that Python, its libraries and Wine's own files for the next run. FOLDER/python runs it for other uses.
# It needs Debian's wine, wine64 and binutils-mingw-w64-x86-64, and micromamba.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:?name a folder to keep the tools in}"
tools=$(cd "$1" && pwd)
shift
version=3.12
packages=$tools/py/Lib/site-packages
in_wine() { printf 'Z:%s' "${1//\//\\}"; }

[ -e "$tools/py/python.exe" ] || micromamba create -y -q -p "$tools/py" --platform win-64 -c conda-forge "python=$version"
# Wine 8 aborts in the WMI query that the platform module makes. Without this file, it asks another way.
rm -f "$tools/py/DLLs/_wmi.pyd"
# Libraries written in Rust take random bytes from a DLL that Wine 8 lacks. This one only forwards to the older call.
echo 'EXPORTS ProcessPrng = advapi32.SystemFunction036' >"$tools/forward.def"
[ -e "$tools/py/bcryptprimitives.dll" ] ||
    x86_64-w64-mingw32-ld --shared --entry 0 "$tools/forward.def" -o "$tools/py/bcryptprimitives.dll"
if ! cmp -s "$root/pyproject.toml" "$tools/installed.toml"; then
    [ -x "$tools/venv/bin/pip" ] || python3 -m venv "$tools/venv"
    # pip judges what a library needs by the system that pip runs on, so colorama must be named.
    "$tools/venv/bin/pip" install --quiet --upgrade --no-compile --target "$packages" \
        --platform win_amd64 --python-version $version --only-binary :all: "${root}[test]" colorama
    # The checkout is what is tested. Only the installed copy's metadata stays.
    rm -r "$packages/cardgen"
    cp "$root/pyproject.toml" "$tools/installed.toml"
fi
in_wine "$root" >"$packages/checkout.pth"
# Wine 8 lacks CopyFile2 too. Without it, shutil copies by reading and writing.
echo 'import _winapi; vars(_winapi).pop("CopyFile2", None)' >"$packages/wine.pth"

cat >"$tools/python" <<RUN
#!/usr/bin/env bash
export WINEPREFIX='$tools/wine' WINEDEBUG=-all WINEPATH='$(in_wine "$tools/py/Library/bin")'
# Microsoft's own C library, which comes with that Python. Wine's does not say why a lock failed.
export WINEDLLOVERRIDES=ucrtbase=n,b
# Wine reads file names in the locale's encoding.
export LC_ALL=\${LC_ALL:-C.UTF-8}
unset PYTHONPATH
exec wine '$tools/py/python.exe' "\$@"
RUN
chmod +x "$tools/python"
[ -d "$tools/wine" ] || WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' wine winecfg -v win10

cd "$root"
# Python cannot start under Wine with a plain file as a standard stream, so all three are pipes.
true | "$tools/python" -m pytest -p no:cacheprovider "$@" 2>&1 | cat
