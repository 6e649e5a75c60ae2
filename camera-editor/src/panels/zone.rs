//! The selected zone: what sets it off, and what it does.

use camera_kit::editing::FIRINGS;
use camera_kit::glam::{Quat, Vec3};
use camera_kit::{Error, Pose, Request, Rig, Setting, Trigger, Unit, Volume, VolumeShape, Zone};
use egui::Ui;

use super::choices::pick_optional;
use super::{overrides, scrolled};
use crate::desk::Desk;
use crate::edits::Kind;
use crate::placement::{box_angles, box_rotation, rounded};
use crate::style::heading;
use crate::widgets::{
    edit_optional_blend, labelled, number_row, seconds_row, vector_row, word_menu,
};
use crate::zones::{LEAST_SIZE, USUAL_SIZE, has_inside, shape_of, with_trigger};

/// Metres. No level is wider.
const MOST_SIZE: f32 = 1e5;
/// Seconds that a timer waits, and that a zone lasts, when first asked to.
const USUAL_TIME: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum TriggerKind {
    Box,
    Sphere,
    Timer,
    Script,
    /// A convex volume or a surface, which only a file can make.
    Mesh,
}

const TRIGGERS: [(&str, TriggerKind); 4] = [
    ("box", TriggerKind::Box),
    ("sphere", TriggerKind::Sphere),
    ("timer", TriggerKind::Timer),
    ("script", TriggerKind::Script),
];

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, name: &str) {
    let Ok(zone) = desk.rig().zone(name).cloned() else {
        return;
    };
    let is_from_level = Kind::Zone.is_from_level(desk.rig(), name);
    if is_from_level {
        ui.weak("It comes with the level. Change it there, or duplicate it.");
    }
    let mut edited = zone.clone();
    scrolled(ui, |ui| {
        if is_from_level {
            ui.disable();
        }
        ui.push_id(name, |ui| {
            heading(ui, "What it does");
            edit_request(ui, desk.rig(), &mut edited.request);
            edit_effects(ui, desk.rig(), &mut edited);
            overrides::edit(ui, desk, &mut edited);
            heading(ui, "What sets it off");
            if let Some(trigger) = edit_trigger(ui, &zone, desk.feet) {
                edited = with_trigger(edited.clone(), trigger);
            }
            edit_firing(ui, &mut edited);
        });
    });
    if edited != zone {
        desk.put_zone(name, edited);
    }
}

fn edit_request(ui: &mut Ui, rig: &Rig, request: &mut Option<Request>) {
    let mut camera = request.map(|request| request.camera);
    labelled(
        ui,
        "camera",
        "A camera to film with while the zone is in effect.",
        |ui| {
            pick_optional(ui, rig, Kind::Camera, &mut camera);
        },
    );
    let Some(camera) = camera else {
        *request = None;
        return;
    };
    let request = request.get_or_insert(camera.into());
    request.camera = camera;
    edit_optional_blend(ui, "blend", &mut request.blend, "by the rules");

    let doc = "Of two zones that ask for a camera, the higher wins.";
    let mut priority = request.priority as f32;
    if number_row(
        ui,
        &Setting::new("priority", doc, 0).of_type::<i32>(),
        &mut priority,
    ) {
        request.priority = priority as i32;
    }
}

fn edit_effects(ui: &mut Ui, rig: &Rig, zone: &mut Zone) {
    let effects = [
        (
            "sequence",
            "A cut-scene to play when it fires.",
            Kind::Sequence,
            &mut zone.sequence,
        ),
        (
            "shake",
            "A shake to play when it fires.",
            Kind::Shake,
            &mut zone.shake,
        ),
        (
            "stops",
            "Another zone to stop when it fires.",
            Kind::Zone,
            &mut zone.stops,
        ),
    ];
    for (name, doc, kind, chosen) in effects {
        labelled(ui, name, doc, |ui| pick_optional(ui, rig, kind, chosen));
    }

    let own_volume = match &zone.trigger {
        Trigger::Volume(volume) if has_inside(zone) => Some(volume.clone()),
        _ => None,
    };
    let mut confines = zone.confinement.is_some();
    if own_volume.is_some() || confines {
        let doc = "Keeps the eye of the player's camera in the zone.";
        if labelled(ui, "confine", doc, |ui| {
            ui.checkbox(&mut confines, "").changed()
        }) {
            zone.confinement = own_volume.filter(|_| confines);
        }
    }
}

fn edit_firing(ui: &mut Ui, zone: &mut Zone) {
    let doc = "continuous: while the player is in it. edge: from each time that they enter. once: the first time only.";
    labelled(ui, "fire", doc, |ui| {
        word_menu(ui, &mut zone.firing, FIRINGS, "")
    });

    let mut is_timed = zone.duration.is_some();
    let doc = "Without this, a zone that isn't continuous stays in effect until another stops it.";
    labelled(ui, "for a time", doc, |ui| ui.checkbox(&mut is_timed, ""));
    zone.duration = is_timed.then(|| zone.duration.unwrap_or(USUAL_TIME));
    if let Some(seconds) = &mut zone.duration {
        seconds_row(
            ui,
            "duration",
            "How long it stays in effect after it fires.",
            seconds,
        );
    }
}

/// Returns the trigger if it was changed. A zone that gains a shape gains it at the player's `feet`.
fn edit_trigger(ui: &mut Ui, zone: &Zone, feet: Vec3) -> Option<Trigger> {
    let mut kind = match (&zone.trigger, shape_of(zone)) {
        (_, Some(VolumeShape::Box { .. })) => TriggerKind::Box,
        (_, Some(VolumeShape::Sphere { .. })) => TriggerKind::Sphere,
        (Trigger::Volume(_), _) => TriggerKind::Mesh,
        (Trigger::Timer { .. }, _) => TriggerKind::Timer,
        _ => TriggerKind::Script,
    };
    let doc =
        "A shape that the player enters, time since the level began, or only the game's script.";
    if labelled(ui, "trigger", doc, |ui| {
        word_menu(ui, &mut kind, &TRIGGERS, "mesh")
    }) {
        let centre = match &zone.trigger {
            Trigger::Volume(volume) => volume.bounds().0,
            _ => feet,
        };
        return new_trigger(kind, rounded(centre));
    }
    if let Trigger::Timer {
        mut after,
        mut every,
    } = zone.trigger
    {
        let mut is_changed = seconds_row(ui, "after", "When it first goes off.", &mut after);
        is_changed |= seconds_row(
            ui,
            "every",
            "How often it goes off after that; 0 for never.",
            &mut every,
        );
        return is_changed.then_some(Trigger::Timer { after, every });
    }
    edit_shape(ui, shape_of(zone)?)?.ok().map(Trigger::from)
}

fn new_trigger(kind: TriggerKind, centre: Vec3) -> Option<Trigger> {
    let pose = Pose::new(centre, Quat::IDENTITY);
    Some(match kind {
        TriggerKind::Box => Volume::cuboid(pose, Vec3::splat(USUAL_SIZE)).ok()?.into(),
        TriggerKind::Sphere => Volume::sphere(centre, USUAL_SIZE / 2.0).ok()?.into(),
        TriggerKind::Timer => Trigger::Timer {
            after: USUAL_TIME,
            every: 0.0,
        },
        TriggerKind::Script | TriggerKind::Mesh => Trigger::Script,
    })
}

fn edit_shape(ui: &mut Ui, shape: &VolumeShape) -> Option<Result<Volume, Error>> {
    let sizes = LEAST_SIZE..=MOST_SIZE;
    match *shape {
        VolumeShape::Box { mut pose, mut size } => {
            let mut is_changed = centre_row(ui, &mut pose.position);
            let of_size = Setting::new("size", "Metres along each of its axes.", Vec3::ONE);
            is_changed |= vector_row(ui, &of_size.with_range(Unit::Metres, sizes), &mut size);

            let of_angles = Setting::new("angles", "How it is turned.", Vec3::ZERO)
                .with_range(Unit::Degrees, -360.0..=360.0)
                .with_axes(&["yaw", "pitch", "roll"]);
            let mut angles = box_angles(pose.rotation);
            if vector_row(ui, &of_angles, &mut angles) {
                pose.rotation = box_rotation(box_angles(box_rotation(angles)));
                is_changed = true;
            }
            is_changed.then(|| Volume::cuboid(pose, size))
        }
        VolumeShape::Sphere {
            mut centre,
            mut radius,
        } => {
            let mut is_changed = centre_row(ui, &mut centre);
            let of_radius = Setting::new("radius", "From its centre to its edge.", 1.0);
            is_changed |= number_row(ui, &of_radius.with_range(Unit::Metres, sizes), &mut radius);
            is_changed.then(|| Volume::sphere(centre, radius))
        }
        _ => None,
    }
}

fn centre_row(ui: &mut Ui, centre: &mut Vec3) -> bool {
    let setting = Setting::new(
        "centre",
        "Its middle, in the level's coordinates.",
        None::<Vec3>,
    );
    vector_row(ui, &setting, centre)
}
