# The desktop entry and the AppStream data are valid, and what they name is installed.
source "$(dirname "$0")/support.sh"
skip_without desktop-file-validate appstreamcli
share=$1/share

entry=$share/applications/$(sed -n 's|.*"desktop-id">\(.*\)<.*|\1|p' "$share"/metainfo/*.xml)
complaints=$(desktop-file-validate "$entry") && [[ ! $complaints ]] || fail "$complaints"
[[ -f $share/icons/hicolor/scalable/apps/$(sed -n 's/^Icon=//p' "$entry").svg ]] || fail "the icon is missing"
sed -n 's/^Exec=//p' "$entry" | while read -r program options; do
    for option in $options; do
        grep -qxe "$option" <(options_of "$1/bin/$program") || fail "$program has no $option"
    done
done

# The project has no home page, and some versions warn of that.
appstreamcli validate --no-net --no-color "$share"/metainfo/*.xml >report || true
cat report
grep -q 'Validation ' report || fail "the validator did not finish"
if grep -E '^[EW]:' report | grep -v url-homepage-missing; then
    fail "the AppStream data is not valid"
fi
