//! The one [`GameCamera`] that runs any list of parts.

use glam::{Quat, Vec3};

use super::carry::Carry;
use super::draft::{Draft, LastDraft};
use super::memory::Memory;
use super::part::Stage;
use super::part_type::{AnyPart, PartType, Pass};
use crate::{Angles, Context, DebugShapes, GameCamera, Handover, Lens, Settings, Shot, Warp};

/// The name under which a save game has the angles that the parts came to.
const HEADING: &str = "heading";

#[derive(Clone)]
pub(crate) struct Runner {
    /// The target and heading parts, in order.
    before_body: Vec<Box<dyn AnyPart>>,
    /// The body, and the parts after it.
    from_body: Vec<Box<dyn AnyPart>>,
    /// A camera that is not made of parts, standing in for the heading and the body.
    whole_camera: Option<Box<dyn GameCamera>>,
    is_steered: bool,
    /// What parts find in their context, so that they can read only the settings they declared.
    no_settings: Settings,
    phase: Phase,
    /// What it has been given from a save game since it was activated, until its first frame.
    restored: Option<Memory>,
    last: LastDraft,
    lens_change: LensChange,
}

#[derive(Clone, Copy)]
enum Phase {
    /// The next frame is its first, and takes over this view.
    Starting(Option<Handover>),
    Running,
}

/// What the parts did to the lens.
#[derive(Clone, Copy, PartialEq)]
enum LensChange {
    None,
    To {
        /// The lens that they started from.
        plain: Lens,
        changed: Lens,
    },
}

impl LensChange {
    /// The changed lens as it will be drawn, given how the plain one is.
    fn as_drawn(self, screen_lens: Lens) -> Lens {
        let Self::To { plain, changed } = self else {
            return screen_lens;
        };
        let magnification = plain.half_extents(1.0).y / screen_lens.half_extents(1.0).y;
        let mut lens = changed.zoomed(magnification);
        lens.aspect = screen_lens.aspect;
        lens.near = screen_lens.near;
        lens.interocular = screen_lens.interocular;
        lens
    }
}

impl Runner {
    pub(crate) fn new(
        parts: &[PartType],
        whole_camera: Option<Box<dyn GameCamera>>,
        is_steered: bool,
    ) -> Self {
        let (before_body, from_body) = parts
            .iter()
            .map(PartType::create)
            .partition(|part| part.stage() < Stage::Body);
        Self {
            before_body,
            from_body,
            whole_camera,
            is_steered,
            no_settings: Settings::default(),
            phase: Phase::Starting(None),
            restored: None,
            last: LastDraft::default(),
            lens_change: LensChange::None,
        }
    }

    /// Takes the draft through every part.
    fn run(&mut self, camera_cx: &mut Context, pass: Pass) -> Shot {
        let whole_shot = self
            .whole_camera
            .as_mut()
            .map(|camera| camera.update(camera_cx));
        let settings = camera_cx.settings;
        let mut cx = camera_cx.with_other_settings(&self.no_settings);
        let mut draft = Draft::new(&cx, self.last);
        let plain = cx.lens;
        cx.screen_lens = self.lens_change.as_drawn(cx.screen_lens);

        for part in &mut self.before_body {
            part.run(settings, &mut cx, &mut draft, pass);
        }
        match whole_shot {
            Some(shot) => draft.shot = shot,
            None => draft.shot.pose.rotation = cx.horizon.rotation(draft.view_angles()),
        }
        for part in &mut self.from_body {
            part.run(settings, &mut cx, &mut draft, pass);
        }

        let mut shot = draft.shot;
        if draft.roll != 0.0 {
            shot.pose.rotation *= Quat::from_rotation_z(draft.roll);
        }
        self.last = draft.outcome();
        self.lens_change = if shot.lens == plain || !shot.lens.is_valid() {
            LensChange::None
        } else {
            LensChange::To {
                plain,
                changed: shot.lens,
            }
        };
        shot
    }

    /// Takes the first shot. The lens is decided last, but earlier parts need it for the room that
    /// it takes and for places on screen, so they are given the last frame's. A first frame has
    /// none, so if it changes the lens it is run again.
    fn run_first(&mut self, cx: &mut Context, from: Option<&Handover>) -> Shot {
        let restored = self.restored.take();
        let mut first = first_draft(cx, from);
        let mut pass = Pass::First(from);
        if let Some(memory) = &restored {
            pass = Pass::Resumed(from, memory);
            if let Some(heading) = memory.angles(HEADING) {
                first.angles = heading;
                cx.steering.set = cx.steering.set.or(Some(first.angles));
            }
        }

        self.lens_change = LensChange::None;
        self.last = first;
        let shot = self.run(cx, pass);
        if self.lens_change == LensChange::None || self.whole_camera.is_some() {
            return shot;
        }
        self.last = first;
        let mut again = cx.with_other_settings(cx.settings);
        // The player's zoom outlasts a start, and has been taken already.
        again.steering.zoom = 0.0;
        again.steering.pinch = 0.0;
        self.run(&mut again, pass)
    }

    fn carry(&mut self, jump: Carry) {
        self.last.angles.yaw += jump.yaw();
        for part in self.before_body.iter_mut().chain(&mut self.from_body) {
            part.carry(&jump);
        }
    }
}

impl GameCamera for Runner {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        self.phase = Phase::Starting(from.copied());
        self.restored = None;
        if let Some(camera) = &mut self.whole_camera {
            camera.activate(cx, from);
        }
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let Phase::Starting(from) = self.phase else {
            return self.run(cx, Pass::Later);
        };
        self.phase = Phase::Running;
        self.run_first(cx, from.as_ref())
    }

    /// Starts a copy of each part that places the eye, as if handed `angles`.
    fn eye_at(&self, cx: &Context, from: &Shot, angles: Angles) -> Option<Vec3> {
        if let Some(camera) = &self.whole_camera {
            return camera.eye_at(cx, from, angles);
        }
        if !self.is_steered {
            return None;
        }
        let mut handover =
            Handover::new(*from, from.aim_point.unwrap_or(from.pose.position), angles);
        handover.steered = true;
        let pass = Pass::First(Some(&handover));
        let settings = cx.settings;
        let mut unused_shapes = DebugShapes::default();
        let mut cx = cx.for_preview(&self.no_settings, &mut unused_shapes);
        let mut draft = Draft::new(&cx, first_draft(&cx, Some(&handover)));
        cx.screen_lens = self.lens_change.as_drawn(cx.screen_lens);

        for part in &self.before_body {
            part.preview(settings, &mut cx, &mut draft, pass);
        }
        draft.shot.pose.rotation = cx.horizon.rotation(draft.view_angles());
        for part in self
            .from_body
            .iter()
            .take_while(|part| part.stage() <= Stage::Collide)
        {
            part.preview(settings, &mut cx, &mut draft, pass);
        }
        Some(draft.shot.pose.position)
    }

    fn warp(&mut self, warp: &Warp) {
        if let Some(camera) = &mut self.whole_camera {
            camera.warp(warp);
        }
        self.carry(Carry::Teleport(*warp));
    }

    fn shift_origin(&mut self, offset: Vec3) {
        if let Some(camera) = &mut self.whole_camera {
            camera.shift_origin(offset);
        }
        self.carry(Carry::OriginShift(offset));
    }

    fn observes(&self) -> bool {
        self.whole_camera
            .as_ref()
            .is_some_and(|camera| camera.observes())
    }

    fn observe(&mut self, cx: &Context) {
        if let Some(camera) = &mut self.whole_camera {
            camera.observe(cx);
        }
    }

    fn save(&self, memory: &mut Memory) {
        memory.set_angles(HEADING, self.last.angles);
        if let Some(camera) = &self.whole_camera {
            camera.save(memory);
        }
        for part in self.before_body.iter().chain(&self.from_body) {
            part.save(memory);
        }
    }

    fn restore(&mut self, memory: &Memory) {
        if let Some(camera) = &mut self.whole_camera {
            camera.restore(memory);
        }
        for part in self.before_body.iter_mut().chain(&mut self.from_body) {
            part.restore(memory);
        }
        self.restored = Some(memory.clone());
    }
}

/// What stands for the last frame in the first: the angles that are handed over, or else those
/// that look the way the subject faces.
fn first_draft(cx: &Context, from: Option<&Handover>) -> LastDraft {
    let angles = from.map_or_else(|| Angles::new(cx.facing_yaw(), 0.0), |from| from.angles);
    LastDraft {
        angles,
        ..LastDraft::default()
    }
}
