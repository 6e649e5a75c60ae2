//! The edits that touch more than one thing, or that may be refused. An error is a sentence for the designer.

use camera_kit::parts::{Ability, Stage};
use camera_kit::{Registry, Rig, Zone};

use super::change::Rename;
use super::references::{state_that_films_with, users_of, with_name_changed};
use super::{CameraSpec, Content, Ends, Item, Kind, Plan};

/// `stem` if nothing of this kind has that name, and otherwise `stem_2`, `stem_3` and so on.
pub(crate) fn unused_name(rig: &Rig, kind: Kind, stem: &str) -> String {
    let mut name = stem.to_owned();
    let mut number = 1;
    while is_taken(rig, kind, &name) {
        number += 1;
        name = format!("{stem}_{number}");
    }
    name
}

/// Letter case doesn't count in a rig file.
fn is_taken(rig: &Rig, kind: Kind, name: &str) -> bool {
    let mut names = kind.names(rig);
    if kind == Kind::Camera {
        names.extend(rig.expected_cameras());
    }
    names.iter().any(|taken| taken.eq_ignore_ascii_case(name))
}

/// Adds a copy of a thing, which may be the level's, under the name `copy`.
pub(crate) fn duplicate(rig: &Rig, kind: Kind, name: &str, copy: &str) -> Result<Plan, String> {
    let original = kind.item(name);
    let content = original.read(rig).ok_or("There is nothing to duplicate")?;
    let needs_level = match &content {
        Content::Camera(spec) => spec.camera_type.can(Ability::PlaysClip) && rig.clip(name).is_ok(),
        Content::Shake(_) => rig.clip_of_shake(name).is_some(),
        Content::Sequence(sequence) => {
            let mut requests = sequence.shots.iter().map(|(request, _)| request);
            requests.any(|request| request.clip.is_some() || request.anchor.is_some())
        }
        Content::Zone(zone) => zone_needs_level(zone, rig),
        Content::Value(_) | Content::Blend(_) => false,
    };
    if needs_level {
        return Err(format!(
            "A rig file can't hold a copy of {original}, which uses something of the level's"
        ));
    }
    Ok(Plan::default().put(kind.item(copy), content))
}

fn zone_needs_level(zone: &Zone, rig: &Rig) -> bool {
    let mut overridden = zone.overrides.iter().map(|change| change.camera);
    overridden.any(|camera| rig.piece_of(camera).is_some())
        || zone
            .shake
            .is_some_and(|shake| rig.piece_of_shake(shake).is_some())
        || camera_kit::write_zone("copy", zone, rig).is_none()
}

/// Renames a thing, wherever the rig names it.
pub(crate) fn rename(rig: &Rig, kind: Kind, from: &str, to: &str) -> Result<Plan, String> {
    let old = kind.item(from);
    let content = old.read(rig).ok_or("There is nothing to rename")?;
    if to.is_empty() {
        return Err("A name can't be empty".into());
    }
    if !to.eq_ignore_ascii_case(from) && is_taken(rig, kind, to) {
        return Err(format!("There is a {kind} called `{to}` already"));
    }
    check_no_state_needs(rig, kind, from)?;

    let renamed = |content| with_name_changed(content, kind, from, to);
    let mut plan = Plan::default().put(kind.item(to), renamed(content));
    for (user, content) in users_of(rig, kind, from) {
        if matches!(&user, Item::Named(kind, name) if kind.is_from_level(rig, name)) {
            return Err(format!(
                "`{from}` can't be renamed: {user} of the level names it"
            ));
        }
        plan = plan.put(user, renamed(content));
    }
    for ends in blends_of(rig, kind, from) {
        let renamed = |end: &Option<String>| match end.as_deref() {
            Some(camera) if camera == from => Some(to.to_owned()),
            _ => end.clone(),
        };
        let new_ends = Ends {
            from: renamed(&ends.from),
            to: renamed(&ends.to),
        };
        let blend = Content::Blend(ends.blend_in(rig).unwrap_or_default());
        plan = plan
            .put(Item::Blend(new_ends), blend)
            .remove(Item::Blend(ends));
    }
    plan.rename = Some(Rename {
        kind,
        from: from.into(),
        to: to.into(),
    });
    Ok(plan.remove(old))
}

/// Removes a thing that nothing uses. A camera takes its rules for blends with it.
pub(crate) fn delete(rig: &Rig, kind: Kind, name: &str) -> Result<Plan, String> {
    check_no_state_needs(rig, kind, name)?;
    let users = users_of(rig, kind, name);
    if !users.is_empty() {
        let users: Vec<_> = users.iter().map(|(user, _)| user.to_string()).collect();
        return Err(format!(
            "`{name}` can't be deleted: it is used by {}",
            users.join(" and ")
        ));
    }
    let mut plan = Plan::default();
    for ends in blends_of(rig, kind, name) {
        plan = plan.remove(Item::Blend(ends));
    }
    Ok(plan.remove(kind.item(name)))
}

fn check_no_state_needs(rig: &Rig, kind: Kind, name: &str) -> Result<(), String> {
    match state_that_films_with(rig, name) {
        Some(state) if kind == Kind::Camera => Err(format!(
            "The director's state `{state}` films with `{name}`. Change that in the rig file first"
        )),
        _ => Ok(()),
    }
}

/// The rules for blends that name a thing.
fn blends_of(rig: &Rig, kind: Kind, name: &str) -> Vec<Ends> {
    let is_it = |end: &Option<String>| kind == Kind::Camera && end.as_deref() == Some(name);
    let mut rules = Ends::all_in(rig);
    rules.retain(|ends| is_it(&ends.from) || is_it(&ends.to));
    rules
}

/// Gives a camera a part. A body takes the place of the one that it has.
pub(crate) fn add_part(
    rig: &Rig,
    registry: &Registry,
    camera: &str,
    part: &str,
) -> Result<Plan, String> {
    let mut replaced = Vec::new();
    if registry
        .part(part)
        .is_ok_and(|part| part.stage() == Stage::Body)
        && let Ok(camera) = rig.camera(camera)
    {
        let parts = camera.camera_type().parts().iter();
        replaced.extend(
            parts
                .filter(|part| part.stage() == Stage::Body)
                .map(|body| body.name()),
        );
    }
    change_parts(rig, registry, camera, &[part], &replaced)
}

pub(crate) fn remove_part(
    rig: &Rig,
    registry: &Registry,
    camera: &str,
    part: &str,
) -> Result<Plan, String> {
    change_parts(rig, registry, camera, &[], &[part])
}

fn change_parts(
    rig: &Rig,
    registry: &Registry,
    camera: &str,
    add: &[&str],
    remove: &[&str],
) -> Result<Plan, String> {
    let old = CameraSpec::of(rig.camera(camera).map_err(|error| error.to_string())?);
    let changed = registry.changed(&old.camera_type, add, remove);
    let new = old.retyped(&changed.map_err(|error| error.to_string())?);
    let new = new.with_an_input(rig, camera);
    for (name, zone) in rig.zones() {
        let mut overrides = zone
            .overrides
            .iter()
            .filter(|change| change.camera == camera);
        if let Some(lost) = overrides.find(|change| new.settings.get(change.setting).is_err()) {
            let setting = lost.setting;
            return Err(format!(
                "`{camera}` would lose `{setting}`, which the zone `{name}` overrides"
            ));
        }
    }
    Ok(Plan::default().put(Kind::Camera.item(camera), Content::Camera(new)))
}
