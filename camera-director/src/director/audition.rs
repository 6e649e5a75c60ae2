//! Finding out what a camera would show, before asking for it.
//!
//! One of this crate's shots is solved directly. A camera of any other type is run for one frame, on a stand-in.

use camera_collision::lens_that_fits;
use camera_core::glam::Vec3;
use camera_core::{
    CameraType, Context, DebugShapes, GameCamera, Handover, Name, Pose, Probe, RenderCamera,
    Settings, Shot,
};

use super::notes::Refusal;
use super::situation::Situation;
use crate::shots::{Composition, Kind};
use crate::solver::{Relaxed, Search, ViewFilter};
use crate::staging::Staging;

/// Where the solver is to put a shot.
#[derive(Clone, Copy, Debug)]
pub(super) enum Placement {
    /// Wherever is best on this side of the line of action.
    OnSide(f32),
    /// With its eye exactly here.
    AtEye(Vec3),
}

/// What a camera would show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub camera: Name,
    pub view: RenderCamera,
    /// Where a shot that the solver placed must start; `None` for a camera that places itself.
    pub anchor: Option<Pose>,
    pub relaxed: Relaxed,
    /// Whom it fails to see: [`Refusal::Hidden`] or [`Refusal::TargetHidden`].
    pub flaw: Option<Refusal>,
    pub loses_subject_soon: bool,
    /// It shows the company, and so suits any of them as the subject.
    pub is_wide: bool,
    /// It can start anywhere, and goes on to a good place by itself.
    pub finds_its_way: bool,
}

impl Candidate {
    pub(super) fn is_solved(&self) -> bool {
        self.anchor.is_some()
    }

    pub(super) fn sees_subject(&self) -> bool {
        self.flaw != Some(Refusal::Hidden)
    }
}

/// What auditions keep, so that only the first of each camera type allocates.
#[derive(Clone, Default)]
pub(super) struct Auditions {
    settings: Settings,
    stand_ins: Vec<StandIn>,
}

/// An instance of a camera type that is only ever auditioned.
#[derive(Clone)]
struct StandIn {
    camera_type: CameraType,
    camera: Box<dyn GameCamera>,
}

impl Auditions {
    pub(super) fn is_in_rig(&mut self, situation: &Situation, camera: Name) -> bool {
        situation.screen.look_up(camera, &mut self.settings).is_ok()
    }

    /// What a camera would show; `None` if it is not in the rig. A view that `allowed` refuses counts as hidden.
    pub(super) fn hold(
        &mut self,
        situation: &Situation,
        camera: Name,
        placement: Placement,
        allowed: ViewFilter,
    ) -> Option<Candidate> {
        let camera_type = situation.screen.look_up(camera, &mut self.settings).ok()?;
        let mut staging = situation.staging;
        let mut unused_shapes = DebugShapes::default();
        let mut cx = Context::new(
            situation.frame,
            staging.subject,
            &self.settings,
            situation.probe,
            &mut unused_shapes,
        );
        let core = staging.subject.core(staging.horizon.up());
        let drawn_lens = situation.screen.as_drawn(cx.lens, situation.frame);
        staging.lens = lens_that_fits(&situation.probe, core, drawn_lens);

        let audition = Audition {
            situation,
            camera,
            staging,
            allowed,
        };
        if let Some(kind) = Kind::of(camera_type) {
            let mut composition: Composition = self.settings.read();
            // The shot starts at the anchor, and stays that close for as long as its actors stand.
            if situation.is_emphatic && composition.company == 0.0 {
                composition.size *= situation.editing.emphasis_size;
            }
            return Some(audition.solve(kind, &composition, placement));
        }
        let stand_in = stand_in_for(&mut self.stand_ins, camera_type);
        Some(audition.run(stand_in, &mut cx))
    }
}

fn stand_in_for<'a>(
    stand_ins: &'a mut Vec<StandIn>,
    camera_type: &CameraType,
) -> &'a mut dyn GameCamera {
    let known = stand_ins
        .iter()
        .position(|known| known.camera_type.behaves_as(camera_type));
    let stand_in = match known {
        Some(index) => &mut stand_ins[index],
        None => stand_ins.push_mut(StandIn {
            camera_type: camera_type.clone(),
            camera: camera_type.create(),
        }),
    };
    stand_in.camera.as_mut()
}

/// The trial of one camera.
struct Audition<'a> {
    situation: &'a Situation<'a>,
    camera: Name,
    /// The situation's, with this camera's lens.
    staging: Staging<'a>,
    allowed: ViewFilter<'a>,
}

impl<'a> Audition<'a> {
    fn solve(&self, kind: Kind, composition: &Composition, placement: Placement) -> Candidate {
        let side = match placement {
            Placement::OnSide(side) => side,
            Placement::AtEye(eye) => self.staging.side_of(eye),
        };
        let problem = kind.analyse(self.staging, composition, side, side);
        let search = Search::new(&problem, &self.situation.probe);
        let solution = match placement {
            Placement::OnSide(_) => search.best(self.allowed),
            Placement::AtEye(eye) => search.at(eye),
        };
        let flaw = match solution.flaws {
            None => Some(Refusal::Hidden),
            Some(flaws) if flaws.misses_target => Some(Refusal::TargetHidden),
            Some(_) => None,
        };
        Candidate {
            camera: self.camera,
            view: solution.view,
            anchor: Some(solution.view.pose),
            relaxed: solution.relaxed,
            flaw,
            loses_subject_soon: solution.flaws.is_some_and(|flaws| flaws.loses_subject_soon),
            is_wide: composition.company > 0.0,
            finds_its_way: kind.is_fight(),
        }
    }

    /// Activates the stand-in as the manager would, and judges its first shot.
    fn run(&self, stand_in: &mut dyn GameCamera, cx: &mut Context<'a>) -> Candidate {
        let situation = self.situation;
        let staging = &self.staging;
        cx.dt = 0.0;
        cx.target = staging.target;
        cx.horizon = staging.horizon;
        cx.screen_lens = staging.lens;
        cx.clips = situation.screen.clips_of(self.camera);
        cx.origin = situation.screen.origin();
        let handover = situation
            .picture
            .map(|picture| handover_from(&picture, staging, &situation.probe));
        stand_in.activate(cx, handover.as_ref());
        let shot = stand_in.update(cx);

        let drawn_lens = situation.screen.as_drawn(shot.lens, situation.frame);
        let view = RenderCamera::new(shot.pose, drawn_lens);
        let sees_subject =
            shot.is_valid() && situation.shows(&view, &staging.subject) && (self.allowed)(&view);
        let future_head = staging.subject_head() + staging.ahead;
        let loses_subject_soon = sees_subject
            && !situation
                .probe
                .is_clear(view.pose.position, future_head, 0.0);
        Candidate {
            camera: self.camera,
            view,
            anchor: None,
            relaxed: Relaxed::default(),
            flaw: (!sees_subject).then_some(Refusal::Hidden),
            loses_subject_soon,
            is_wide: false,
            finds_its_way: false,
        }
    }
}

/// What a camera is told of the view that it takes over from.
fn handover_from(picture: &RenderCamera, staging: &Staging, probe: &Probe) -> Handover {
    let core = staging.subject.core(staging.horizon.up());
    let centre_ray = picture.screen_to_ray([0.0, 0.0]);
    let point_seen = probe.point_seen(&centre_ray, core);
    let angles = staging.horizon.angles_of(picture.pose.rotation);
    Handover::new(Shot::new(picture.pose, picture.lens), point_seen, angles)
}
