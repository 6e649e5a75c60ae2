//! A director and its shots as one camera, which needs no manager.

use std::sync::Arc;

use camera_core::glam::Vec3;
use camera_core::{
    CameraType, Clip, Context, Error, Frame, GameCamera, Handover, Lens, Name, NameKind,
    RenderCamera, Request, Screen, Settings, Shot,
};

use crate::screenplay::{Screenplay, State};
use crate::{Cue, Director, shots};

/// Seconds that it holds each kind of shot.
const SHOT_TIME: f32 = 2.0;

/// A camera that is a whole film crew. It cuts between wide, side-on and following shots of its subject and its
/// target by the rules of editing, and takes no input. It is meant for action that the player only watches, such as a
/// replay. Its shots have their default settings.
pub fn crew() -> impl GameCamera {
    let types: Arc<[CameraType]> = shots::types().into();
    let monitor = Monitor {
        cameras: types.iter().map(CameraType::create).collect(),
        types,
        take: None,
        picture: None,
        origin: Vec3::ZERO,
    };
    let screenplay = Screenplay::new(states()).expect("the crew's states are sound");
    let director = Director::new(screenplay, &monitor).expect("the crew uses only the stock shots");
    Crew {
        fresh: director.clone(),
        director,
        monitor,
    }
}

/// Two rounds of three states: one for a subject who is alone, and one for a fight.
fn states() -> [State; 9] {
    let step = |name, round, shots: [&str; 3], next| {
        State::new(name)
            .within(round)
            .with_shots(shots)
            .after(SHOT_TIME, next)
    };
    [
        State::new("film")
            .on("explore", "alone")
            .on("close_fight", "fight"),
        State::new("alone").within("film"),
        step(
            "beside",
            "alone",
            ["track", "point_of_view", "establishing"],
            "wide",
        ),
        step(
            "wide",
            "alone",
            ["establishing", "point_of_view", "track"],
            "behind",
        ),
        step(
            "behind",
            "alone",
            ["point_of_view", "track", "establishing"],
            "beside",
        ),
        State::new("fight").within("film"),
        step(
            "side on",
            "fight",
            ["close_fight", "gun_fight", "track"],
            "past",
        ),
        step(
            "past",
            "fight",
            ["gun_fight", "close_fight", "track"],
            "both",
        ),
        step(
            "both",
            "fight",
            ["establishing", "close_fight", "gun_fight"],
            "side on",
        ),
    ]
}

#[derive(Clone)]
struct Crew {
    director: Director,
    /// The director as it starts.
    fresh: Director,
    monitor: Monitor,
}

/// The screen that the director watches. It knows only cuts.
#[derive(Clone)]
struct Monitor {
    types: Arc<[CameraType]>,
    /// An instance of each.
    cameras: Vec<Box<dyn GameCamera>>,
    take: Option<Request>,
    picture: Option<RenderCamera>,
    origin: Vec3,
}

impl Monitor {
    fn index_of(&self, camera: Name) -> Option<usize> {
        self.types.iter().position(|known| camera == known.name())
    }

    /// One frame of the shot that is asked for.
    fn film(&mut self, cx: &mut Context, request: Request) -> Option<Shot> {
        let index = self.index_of(request.camera)?;
        let last = self.take.replace(request);
        let is_new = last.is_none_or(|last| last.take != request.take);

        let mut own = Context::new(
            cx.frame,
            cx.subject,
            self.types[index].settings(),
            cx.probe,
            cx.debug,
        );
        own.horizon = cx.horizon;
        own.origin = cx.origin;
        own.target = cx.target;
        own.anchor = request.anchor;
        own.motion = cx.motion;
        let camera = &mut self.cameras[index];
        if is_new {
            own.dt = 0.0;
            own.motion.step = Vec3::ZERO;
            camera.activate(&own, None);
        }
        let mut shot = camera.update(&mut own);
        let head = cx.subject.head_or_default(cx.horizon.up());
        shot.lens.focus_distance = shot.pose.position.distance(head).max(shot.lens.near);
        shot.cut = is_new && last.is_some();

        let mut picture = RenderCamera::new(shot.pose, shot.lens);
        picture.cut = is_new;
        self.picture = Some(picture);
        Some(shot)
    }
}

impl GameCamera for Crew {
    fn activate(&mut self, _: &Context, _: Option<&Handover>) {
        self.director.clone_from(&self.fresh);
        self.monitor.take = None;
        self.monitor.picture = None;
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        self.monitor.origin = cx.origin;
        let cue = cx
            .target
            .map_or(Cue::explore(), |target| Cue::close_fight(target.id));
        // Its own screenplay responds to both.
        let _ = self.director.cue(cue);
        let request = self
            .director
            .direct(cx.frame, cx.probe.world(), &self.monitor);
        let shot = request.and_then(|request| self.monitor.film(cx, request));
        shot.unwrap_or_else(|| Shot::new(cx.view_to_start_from(None), cx.lens))
    }

    fn shift_origin(&mut self, offset: Vec3) {
        // The manager has checked the offset.
        let _ = self.director.shift_origin(offset);
        for camera in &mut self.monitor.cameras {
            camera.shift_origin(offset);
        }
        if let Some(picture) = &mut self.monitor.picture {
            picture.pose.position += offset;
        }
    }
}

impl Screen for Monitor {
    fn picture(&self) -> Option<RenderCamera> {
        self.picture
    }

    fn active(&self) -> Name {
        self.take.map_or(Name::new(""), |take| take.camera)
    }

    fn is_blending(&self) -> bool {
        false
    }

    fn look_up(&self, camera: Name, settings: &mut Settings) -> Result<&CameraType, Error> {
        let Some(index) = self.index_of(camera) else {
            return Err(Error::unknown(
                NameKind::Camera,
                camera,
                self.types.iter().map(CameraType::name),
            ));
        };
        settings.copy_from(self.types[index].settings());
        Ok(&self.types[index])
    }

    fn clips_of(&self, _: Name) -> &[Clip] {
        &[]
    }

    fn origin(&self) -> Vec3 {
        self.origin
    }

    fn as_drawn(&self, lens: Lens, _: &Frame) -> Lens {
        lens
    }
}
