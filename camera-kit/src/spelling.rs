/// The known name that is `name`, or failing that, differs from it only in letter case; or failing both, `name`.
pub(crate) fn spelt<'a>(name: &'a str, known: impl Iterator<Item = &'a str>) -> &'a str {
    known
        .filter(|known| known.eq_ignore_ascii_case(name))
        .min_by_key(|known| *known != name)
        .unwrap_or(name)
}
