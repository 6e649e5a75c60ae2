//! The zones, the placed cameras and the rails, each with its name. A click on one selects it.

use camera_kit::glam::Vec3;
use camera_kit::{Lens, Name, RenderCamera, RigCamera, Spline, Trigger, Value, Zone};
use egui::{Align2, Color32, Rect, Vec2, vec2};

use super::canvas::Canvas;
use crate::desk::Desk;
use crate::edits::Kind;
use crate::placement;
use crate::selection::Tab;
use crate::style::{ACTIVE, SELECTED};

const IDLE: Color32 = Color32::from_rgb(150, 140, 255);
/// Points from the pointer within which an outline counts as pointed at.
const PICK_DISTANCE: f32 = 6.0;
/// Metres beyond which only what is selected is named. A large level's names would bury the picture.
const NAMING_DISTANCE: f32 = 40.0;
/// Points from a thing to its name.
const TAG_OFFSET: Vec2 = vec2(0.0, 12.0);
/// Straight segments that a path is drawn with: for each of its points, and at most.
const SEGMENTS_PER_POINT: usize = 12;
const MOST_SEGMENTS: usize = 600;

/// A thing that has an outline.
#[derive(Clone, Copy, PartialEq)]
struct Thing<'a> {
    kind: Kind,
    name: &'a str,
}

/// Words that are to go beside a thing, if there is room.
struct Tag<'a> {
    thing: Thing<'a>,
    text: String,
    place: Vec3,
    colour: Color32,
}

/// Draws outlines, and keeps track of the one under the pointer.
pub(super) struct Outlines<'a> {
    canvas: &'a Canvas,
    desk: &'a Desk<'a>,
    selected: Option<(Kind, String)>,
    tags: Vec<Tag<'a>>,
    /// With its gap to the pointer.
    pointed_at: Option<(f32, Thing<'a>)>,
}

impl<'a> Outlines<'a> {
    pub(super) fn new(canvas: &'a Canvas, desk: &'a Desk<'a>) -> Self {
        let selected = match desk.work.selection.tab {
            Tab::Of(kind) => desk.selected(kind).map(|name| (kind, name)),
            Tab::Blends => None,
        };
        Self {
            canvas,
            desk,
            selected,
            tags: Vec::new(),
            pointed_at: None,
        }
    }

    /// Draws every zone, or only the selected one.
    pub(super) fn zones(&mut self, are_all_shown: bool, in_effect: &[Name]) {
        for (name, zone) in self.desk.rig().zones() {
            let thing = Thing {
                kind: Kind::Zone,
                name,
            };
            if self.is_selected(thing) {
                self.draw_zone(thing, zone, SELECTED);
            } else if are_all_shown {
                let colour = if in_effect.contains(&name.into()) {
                    ACTIVE
                } else {
                    IDLE
                };
                self.draw_zone(thing, zone, colour);
            }
        }
    }

    /// The same for the cameras that have a place or a path.
    pub(super) fn cameras(&mut self, are_all_shown: bool) {
        for camera in self.desk.rig().cameras() {
            let thing = Thing {
                kind: Kind::Camera,
                name: camera.name(),
            };
            if self.is_selected(thing) {
                self.draw_camera(thing, camera, SELECTED);
            } else if are_all_shown {
                self.draw_camera(thing, camera, IDLE);
            }
        }
    }

    /// Writes the names, and returns what is under the pointer. Where names would overlap, the selected thing
    /// has the room, and then the nearer.
    pub(super) fn finish(mut self) -> Option<(Kind, String)> {
        let eye = self.canvas.view.pose.position;
        let distance = |tag: &Tag| {
            if tag.colour == SELECTED {
                0.0
            } else {
                tag.place.distance(eye)
            }
        };
        let mut tags = std::mem::take(&mut self.tags);
        tags.retain(|tag| distance(tag) < NAMING_DISTANCE);
        tags.sort_by(|a, b| distance(a).total_cmp(&distance(b)));

        let mut patches: Vec<Rect> = Vec::new();
        for tag in tags {
            let is_room = |new| patches.iter().all(|patch| !patch.intersects(new));
            if let Some(point) = self.canvas.project(tag.place)
                && let Some(patch) = self.canvas.label_if(
                    point + TAG_OFFSET,
                    Align2::CENTER_TOP,
                    &tag.text,
                    tag.colour,
                    is_room,
                )
            {
                patches.push(patch);
                if self
                    .canvas
                    .pointer
                    .is_some_and(|pointer| patch.contains(pointer))
                {
                    self.pointed_at = Some((0.0, tag.thing));
                }
            }
        }
        self.pointed_at
            .map(|(_, thing)| (thing.kind, thing.name.into()))
    }

    fn is_selected(&self, thing: Thing) -> bool {
        let selected = self.selected.as_ref();
        selected.is_some_and(|(kind, name)| *kind == thing.kind && name == thing.name)
    }

    /// `draw` draws lines of the thing's.
    fn trace(&mut self, thing: Thing<'a>, draw: impl FnOnce(&Canvas)) {
        let gap = self.canvas.gap_to_pointer(|| draw(self.canvas));
        if gap < self.pointed_at.map_or(PICK_DISTANCE, |(least, _)| least) {
            self.pointed_at = Some((gap, thing));
        }
    }

    fn tag(&mut self, thing: Thing<'a>, text: impl Into<String>, place: Vec3, colour: Color32) {
        let text = text.into();
        self.tags.push(Tag {
            thing,
            text,
            place,
            colour,
        });
    }

    fn draw_zone(&mut self, thing: Thing<'a>, zone: &Zone, colour: Color32) {
        if let Trigger::Volume(volume) = &zone.trigger {
            self.trace(thing, |canvas| canvas.volume(volume, colour));
            self.tag(thing, thing.name, volume.bounds().0, colour);
        }
        if let Some(confinement) = &zone.confinement {
            self.trace(thing, |canvas| canvas.volume(confinement, colour));
        }
    }

    fn draw_camera(&mut self, thing: Thing<'a>, camera: &RigCamera, colour: Color32) {
        let settings = camera.settings();
        if let Some(pose) = placement::pose_of(settings, self.desk.horizon) {
            let fov_y = settings.get("fov_y").ok().and_then(Value::number);
            let mut lens = fov_y.map_or(Lens::default(), |degrees| {
                Lens::perspective(degrees.to_radians())
            });
            lens.aspect = self.canvas.view.lens.aspect;
            self.trace(thing, |canvas| {
                canvas.frustum(RenderCamera::new(pose, lens), colour);
            });
            self.tag(thing, thing.name, pose.position, colour);
        }
        for (setting, value) in settings.iter() {
            if let Value::Path(Some(path)) = value {
                let is_closed = settings
                    .get("rail_closed")
                    .is_ok_and(|closed| closed.flag() == Some(true));
                self.trace(thing, |canvas| {
                    canvas.polyline(samples_of(path, is_closed), colour);
                });
                self.tag(
                    thing,
                    format!("{}: {}", thing.name, setting.name()),
                    path.points()[0],
                    colour,
                );
            }
        }
    }
}

/// Points along a path. A closed one is extended past its seam each way, so that the seam is as smooth as it is ridden.
fn samples_of(path: &Spline, is_closed: bool) -> Vec<Vec3> {
    let points = path.points();
    let wrapped = match points {
        [first, second, .., last] if is_closed => {
            Spline::new([&[*last], points, &[*first, *second]].concat()).ok()
        }
        _ => None,
    };
    let (path, start, end) = match &wrapped {
        Some(wrapped) => {
            let last_but_one = wrapped.points().len() - 2;
            (
                wrapped,
                wrapped.distance_to_point(1.0),
                wrapped.distance_to_point(last_but_one as f32),
            )
        }
        None => (path, 0.0, path.length()),
    };
    let segments = (SEGMENTS_PER_POINT * points.len()).min(MOST_SEGMENTS);
    let sample = |index| path.at(start + (end - start) * index as f32 / segments as f32);
    (0..=segments).map(sample).collect()
}
