//! The `zones` and `sequences` tables.

use camera_blend::{
    Firing, Override, Resume, Rig, Sequence, Strength, Trigger, Volume, VolumeShape, Zone,
};
use camera_core::glam::{EulerRot, Quat, Vec3};
use camera_core::{Blend, Name, Request};
use toml_edit::{Key, Value};

use super::text::comment;
use super::{blend_text, word_for};
use crate::rig_file::format::{FIRINGS, RESUMES, TIERS};
use crate::rig_file::values::setting_value;

/// `KEY = VALUE` for each of a table's keys. A function returns `None` in place of them if there is
/// something that a file can't hold.
type Lines = Vec<String>;

/// Those of a level are in the level's own file.
pub(super) fn zones_and_sequences_text(rig: &Rig) -> String {
    let left_out = |kind: &str, name: &str| {
        let why =
            "it has a clip, an anchor, a subject or something else that a rig file can't hold";
        format!(
            "\n{}",
            comment(&format!("The {kind} `{name}` is left out: {why}."))
        )
    };
    let mut text = String::new();
    for (name, sequence) in rig.sequences() {
        if rig.piece_of_sequence(name).is_none() {
            text += &match sequence_lines(sequence, rig) {
                Some(lines) => table_text("sequences", name, &lines),
                None => left_out("sequence", name),
            };
        }
    }
    for (name, zone) in rig.zones() {
        if rig.piece_of_zone(name).is_none() {
            text += &write_zone(name, zone, rig).unwrap_or_else(|| left_out("zone", name));
        }
    }
    text
}

/// A zone as a table that can be added to the end of a rig file. `rig` has what it names.
///
/// It is `None` for what a file can't hold: a request with more than a camera, a tier, a priority and a
/// blend, or the name of something that is in neither the file nor its `level_cameras`.
pub fn write_zone(name: &str, zone: &Zone, rig: &Rig) -> Option<String> {
    Some(table_text("zones", name, &zone_lines(zone, rig)?))
}

fn table_text(section: &str, name: &str, lines: &[String]) -> String {
    format!("\n[{section}.{}]\n{}\n", Key::new(name), lines.join("\n"))
}

fn inline_table(lines: &[String]) -> String {
    format!("{{ {} }}", lines.join(", "))
}

pub(crate) fn zone_lines(zone: &Zone, rig: &Rig) -> Option<Lines> {
    let mut lines = Lines::new();
    match &zone.trigger {
        Trigger::Volume(volume) => lines.push(volume_line(volume)?),
        Trigger::Timer { after, every } => lines.push(format!(
            "timer = {{ after = {after:?}, every = {every:?} }}"
        )),
        _ => {}
    }
    if zone.firing != Firing::default() {
        lines.push(format!("fire = \"{}\"", word_for(zone.firing, &FIRINGS)));
    }
    lines.extend(
        zone.duration
            .map(|seconds| format!("duration = {seconds:?}")),
    );
    if let Some(request) = &zone.request {
        lines.extend(request_lines(request, rig)?);
    }
    match (&zone.confinement, &zone.trigger) {
        (Some(volume), Trigger::Volume(own)) if volume == own => {
            lines.push("confine = true".into());
        }
        (Some(volume), _) => lines.push(format!(
            "confine = {}",
            inline_table(&[volume_line(volume)?])
        )),
        (None, _) => {}
    }
    for (key, name) in [
        ("shake", zone.shake),
        ("sequence", zone.sequence),
        ("stops", zone.stops),
    ] {
        if let Some(name) = name {
            lines.push(format!("{key} = {}", Value::from(rig.name_of(name)?)));
        }
    }
    let plays_unwritten = zone.sequence.is_some_and(|name| !is_written(name, rig));
    if plays_unwritten
        || zone
            .stops
            .is_some_and(|name| rig.piece_of_zone(name).is_some())
    {
        return None;
    }
    if !zone.overrides.is_empty() {
        lines.extend(override_lines(zone, rig)?);
    }
    Some(lines)
}

fn is_written(sequence: Name, rig: &Rig) -> bool {
    let mut named = rig.sequences().filter(|(name, _)| sequence == *name);
    rig.piece_of_sequence(sequence).is_none()
        && named.any(|(_, found)| sequence_lines(found, rig).is_some())
}

fn volume_line(volume: &Volume) -> Option<String> {
    let points = |points: &[Vec3]| {
        points
            .iter()
            .map(|point| point.to_array())
            .collect::<Vec<_>>()
    };
    Some(match volume.shape()? {
        VolumeShape::Sphere { centre, radius } => {
            format!(
                "sphere = {{ centre = {:?}, radius = {radius:?} }}",
                centre.to_array()
            )
        }
        VolumeShape::Box { pose, size } => {
            let mut keys = vec![
                format!("centre = {:?}", pose.position.to_array()),
                format!("size = {:?}", size.to_array()),
            ];
            if pose.rotation != Quat::IDENTITY {
                let angles = Vec3::from(pose.rotation.to_euler(EulerRot::YXZ));
                keys.push(format!("angles = {:?}", angles.to_array().map(degrees)));
            }
            format!("box = {}", inline_table(&keys))
        }
        VolumeShape::Convex(corners) => format!("convex = {:?}", points(corners)),
        VolumeShape::Surface(triangles) => {
            format!("surface = {:?}", points(triangles.as_flattened()))
        }
        _ => return None,
    })
}

/// Rounded, so that an angle that was typed as 30 isn't written as 29.999998.
fn degrees(radians: f32) -> f32 {
    (radians.to_degrees() * 1e3).round() / 1e3 + 0.0
}

fn override_lines(zone: &Zone, rig: &Rig) -> Option<Lines> {
    let mut lines = Lines::new();
    match zone.strength {
        Strength::Depth(metres) => lines.push(format!("depth = {metres:?}")),
        Strength::Value(name) => {
            // A long name keeps only its start, and no rig has the rest.
            let text = Some(name.to_string()).filter(|text| name == text.as_str())?;
            lines.push(format!("value = {}", Value::from(text)));
        }
        _ => {}
    }
    let ease = zone.overrides.first()?.ease_in;
    lines.push(format!("ease = {ease:?}"));
    for (index, change) in zone.overrides.iter().enumerate() {
        let is_same =
            |later: &Override| (later.camera, later.setting) == (change.camera, change.setting);
        if !zone.overrides[index + 1..].iter().any(is_same) {
            lines.push(override_line(change, ease, rig)?);
        }
    }
    Some(lines)
}

fn override_line(change: &Override, usual_ease: f32, rig: &Rig) -> Option<String> {
    let camera = rig.camera(change.camera).ok()?;
    let setting = camera.settings().declaration(change.setting).ok()?;
    let Override {
        weight,
        ease_in,
        ease_out,
        ..
    } = *change;
    let mut value = setting_value(setting, &change.value).to_string();
    if (weight, ease_in, ease_out) != (1.0, usual_ease, usual_ease) {
        value = format!(
            "{{ value = {value}, weight = {weight:?}, ease_in = {ease_in:?}, ease_out = {ease_out:?} }}"
        );
    }
    Some(format!(
        "overrides.{}.{} = {value}",
        Key::new(camera.name()),
        Key::new(setting.name())
    ))
}

fn request_lines(request: &Request, rig: &Rig) -> Option<Lines> {
    let mut held = Request::new(request.camera);
    held.tier = request.tier;
    held.priority = request.priority;
    held.blend = request.blend;
    let is_known = rig.has_camera(request.camera) || rig.expects_camera(request.camera);
    if held != *request || !is_known {
        return None;
    }
    let mut lines = vec![format!(
        "camera = {}",
        Value::from(rig.name_of(request.camera)?)
    )];
    lines.extend(
        request
            .tier
            .map(|tier| format!("tier = \"{}\"", word_for(tier, &TIERS))),
    );
    if request.priority != 0 {
        lines.push(format!("priority = {}", request.priority));
    }
    lines.extend(request.blend.map(|blend| blend_line("blend", blend)));
    Some(lines)
}

fn blend_line(key: &str, blend: Blend) -> String {
    if blend == Blend::new(blend.time) {
        return format!("{key} = {:?}", blend.time);
    }
    let keys: Lines = blend_text(blend).lines().map(String::from).collect();
    format!("{key} = {}", inline_table(&keys))
}

pub(crate) fn sequence_lines(sequence: &Sequence, rig: &Rig) -> Option<Lines> {
    let mut shots = String::new();
    for (request, seconds) in &sequence.shots {
        let mut keys = request_lines(request, rig)?;
        keys.push(format!("time = {seconds:?}"));
        shots += &format!("    {},\n", inline_table(&keys));
    }
    let mut lines = vec![format!("shots = [\n{shots}]")];
    lines.extend(
        sequence
            .blend_out
            .map(|blend| blend_line("blend_out", blend)),
    );
    lines.push(match sequence.resume {
        Resume::Preferred(angles) => {
            format!("resume = {:?}", [angles.yaw, angles.pitch].map(degrees))
        }
        resume => format!("resume = \"{}\"", word_for(resume, &RESUMES)),
    });
    Some(lines)
}
