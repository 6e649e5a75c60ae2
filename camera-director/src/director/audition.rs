//! Finding out what a camera would show, before asking for it.

use camera_collision::lens_that_fits;
use camera_core::glam::Vec3;
use camera_core::{
    Context, DebugShapes, Frame, GameCamera, Handover, Name, Pose, Probe, RenderCamera, Screen,
    Settings, Shot,
};

use super::notes::Refusal;
use crate::shots::{Composition, Kind};
use crate::sight::shows;
use crate::solver::Search;
use crate::{Relaxed, Staging};

/// What the director has to go on in one frame.
#[derive(Clone, Copy)]
pub(super) struct Set<'a> {
    pub frame: &'a Frame<'a>,
    pub screen: &'a dyn Screen,
    pub probe: Probe<'a>,
    pub staging: Staging<'a>,
    pub picture: Option<RenderCamera>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    /// Wherever is best on this side of the line of action.
    Side(f32),
    At(Vec3),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub camera: Name,
    pub view: RenderCamera,
    /// Where a shot that the solver placed must start.
    pub anchor: Option<Pose>,
    pub relaxed: Relaxed,
    pub flaw: Option<Refusal>,
    /// It will lose the subject soon.
    pub fleeting: bool,
    /// It shows the company, and so suits any of them as the subject.
    pub wide: bool,
}

/// What auditions keep, so that only the first of each camera type allocates.
#[derive(Clone, Default)]
pub(super) struct Auditions {
    settings: Settings,
    stand_ins: Vec<(&'static str, Box<dyn GameCamera>)>,
}

impl Auditions {
    /// What a camera would show. One that the solver places goes to `place`, if `allowed` passes it there.
    pub(super) fn hold(
        &mut self,
        set: &Set,
        camera: Name,
        place: Place,
        allowed: &dyn Fn(&RenderCamera) -> bool,
    ) -> Option<Candidate> {
        let camera_type = set.screen.look_up(camera, &mut self.settings).ok()?;
        let (mut staging, mut debug) = (set.staging, DebugShapes::default());
        let mut cx = Context::new(
            set.frame,
            staging.subject,
            &self.settings,
            set.probe,
            &mut debug,
        );
        let core = staging.subject.core(staging.horizon.up());
        staging.lens = lens_that_fits(&set.probe, core, set.screen.as_drawn(cx.lens, set.frame));

        if let Some(kind) = Kind::of(camera_type) {
            let composition: Composition = self.settings.read();
            let side = match place {
                Place::Side(side) => side,
                Place::At(eye) => staging.side_of(eye),
            };
            let problem = kind.analyse(staging, &composition, side, side);
            let search = Search::new(&problem, &set.probe);
            let solution = if let Place::At(eye) = place {
                search.at(eye)
            } else {
                search.best(allowed)
            };
            let flaw = solution.flaws.map_or(Some(Refusal::Hidden), |flaws| {
                flaws.target.then_some(Refusal::TargetHidden)
            });
            let (view, relaxed, wide) =
                (solution.view, solution.relaxed, composition.company > 0.0);
            let fleeting = solution.flaws.is_some_and(|flaws| flaws.ahead);
            return Some(Candidate {
                camera,
                view,
                anchor: Some(view.pose),
                relaxed,
                flaw,
                fleeting,
                wide,
            });
        }

        let known = self
            .stand_ins
            .iter()
            .position(|(name, _)| *name == camera_type.name());
        let (_, stand_in) = match known {
            Some(index) => &mut self.stand_ins[index],
            None => self
                .stand_ins
                .push_mut((camera_type.name(), camera_type.create())),
        };
        (cx.dt, cx.target, cx.horizon, cx.screen_lens) =
            (0.0, staging.target, staging.horizon, staging.lens);
        (cx.clips, cx.origin) = (set.screen.clips_of(camera), set.screen.origin());
        let handover = set.picture.map(|view| {
            let seen = set.probe.point_seen(&view.screen_to_ray([0.0, 0.0]), core);
            Handover::new(
                Shot::new(view.pose, view.lens),
                seen,
                staging.horizon.angles_of(view.pose.rotation),
            )
        });
        stand_in.activate(&cx, handover.as_ref());
        let shot = stand_in.update(&mut cx);
        let view = RenderCamera::new(shot.pose, set.screen.as_drawn(shot.lens, set.frame));
        let sees = shot.is_valid()
            && shows(&staging, &set.probe, &view, &staging.subject)
            && allowed(&view);
        let (relaxed, flaw) = (Relaxed::default(), (!sees).then_some(Refusal::Hidden));
        let fleeting = sees
            && !set.probe.is_clear(
                view.pose.position,
                staging.head_of(&staging.subject) + staging.ahead,
                0.0,
            );
        Some(Candidate {
            camera,
            view,
            anchor: None,
            relaxed,
            flaw,
            fleeting,
            wide: false,
        })
    }
}
